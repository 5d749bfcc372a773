"""A recipe's steps: their actions, foods, products and figures."""
