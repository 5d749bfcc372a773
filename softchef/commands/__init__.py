"""One module for each subcommand, and the options and exit statuses that they share."""
