# The reason given for an item whose condition does not hold.
develops: The paper develops no model.
evaluates: The paper evaluates no model on data from another place or time.
separate_data: The paper evaluates no model on separate data.
clusters: The paper describes no data from several centres.
examines_clusters: The paper does not examine differences between centres.
updates: The paper describes no updating of a model.
rebalances: The paper describes no rebalancing of the classes.
prognostic: The model is diagnostic, and the paper describes no treatment that bears on it.
not predicts_any_death: The outcome is death, which takes no judgement to assess.
judged_outcome: The paper describes no outcome that takes judgement to assess.
judged_predictors: The paper describes no predictor that takes judgement to measure.
