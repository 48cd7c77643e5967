package setup

// QuotableRule returns a permission rule, or a hook's condition, without what could be a secret.
func QuotableRule(text string) string { return quotableRules(text) }
