"""Every network, written once in torch: training runs it as it is, and serving converts it."""
