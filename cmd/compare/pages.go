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
		c.note(c.in(lang.Say("the check was cut short, so the earlier page was kept: %s", string(c.html))))
		return nil
	}
	return c.write(c.html, func() ([]byte, error) { return page.Checks(g, c.out.Language) })
}

func (c *checkCommand) writePages(site *page.Site, g page.Group) error {
	if site == nil {
		return nil
	}
	removed, err := site.Write(g, c.out.Language)
	if err != nil {
		return err
	}
	c.note(c.in(lang.Say("wrote a page for each program: open %s", site.Index())))
	if len(removed) > 0 {
		c.note(c.in(lang.Say("removed the pages that no longer have a row: %s", strings.Join(removed, ", "))))
	}
	return nil
}
