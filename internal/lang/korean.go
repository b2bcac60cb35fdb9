package lang

func korean() map[string]string { return nil }
