"""The editor behind Enter a game. It knows the rules, so that the browser need only draw."""
