"""The tables of Majumder et al. (2019), for their models, for copying and for our writer."""
