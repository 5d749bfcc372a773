"""The contest's web endpoint, a JSON API and the page, all over `Chef`."""
