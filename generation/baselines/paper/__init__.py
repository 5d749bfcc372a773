"""Majumder et al., "Generating Personalized Recipes from Historical User Preferences" (2019)."""
