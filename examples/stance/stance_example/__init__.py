"""A small stance detector downstream of Rolecast. The service knows Rolecast by its messages alone."""
