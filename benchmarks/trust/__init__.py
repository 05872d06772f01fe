"""How often the intervals and the verdicts are wrong, and how closely the estimates agree with R."""
