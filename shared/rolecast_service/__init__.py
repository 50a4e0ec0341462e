"""What every Rolecast server shares, and the scaffold that turns any stage into one."""
