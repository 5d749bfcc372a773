"""What is known of each case before any query."""
