package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/page"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// planPages returns nil unless --out was given.
func (c *checkCommand) planPages(group program.Group) (*page.Site, error) {
	if c.pages == "" {
		return nil, nil
	}
	var names []string
	for _, name := range c.impls {
		names = append(names, strings.TrimSpace(name))
	}
	for _, entry := range group.Entries {
		names = append(names, entry.Source.Name())
	}
	site, err := page.NewSite(c.pages, names)
	if err != nil {
		return nil, err
	}
	return site, cmp.Or(c.html.refuse(site.Paths()...), c.save.refuse(site.Paths()...))
}

// withoutPages drops our own pages, which may lie in the folder that is checked.
func withoutPages(skipped []build.Skipped) []build.Skipped {
	return slices.DeleteFunc(slices.Clone(skipped), func(s build.Skipped) bool {
		return filepath.Ext(s.Name) == ".html" && page.IsPage(s.Name)
	})
}

func (c *checkCommand) writePage(g page.Group) error {
	if !g.Finished() && page.IsPage(string(c.html)) {
		c.noteKept(string(c.html))
		return nil
	}
	return c.write(c.html, func() ([]byte, error) { return page.Checks(g, c.out.Language) })
}

func (c *checkCommand) writePages(site *page.Site, g page.Group) error {
	if site == nil {
		return nil
	}
	kept, err := site.Write(g, c.out.Language)
	if err != nil {
		return err
	}
	if len(kept) > 0 {
		c.noteKept(strings.Join(kept, ", "))
	} else {
		c.note(c.in(lang.Say("wrote a page for each program: open %s", site.Index())))
	}
	if outdated := site.Outdated(); len(outdated) > 0 {
		c.note(c.in(lang.Say("these earlier pages no longer have a row, and were left alone: %s", strings.Join(outdated, ", "))))
	}
	return nil
}

func (c *checkCommand) noteKept(files string) {
	c.note(c.in(lang.Say("the check was cut short, so these earlier pages were kept: %s", files)))
}
