"""The PSL engine beside Java PSL, Clarabel and HiGHS."""
