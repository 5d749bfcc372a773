"""Java PSL's file formats."""
