# The target belongs to another directory.
aic_target_agents(behavior counter.ai)
