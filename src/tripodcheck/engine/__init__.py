"""What the runner is made of: the plugins, the plan that joins a protocol to them, the steps and the gate."""
