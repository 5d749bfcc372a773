"""What `softchef eval` measures: the default rules beside the paper's and a baseline."""
