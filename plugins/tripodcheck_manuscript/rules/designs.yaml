# Risky designs. `if` is a condition from study.yaml. `quote` names the rules whose sentences are shown, and
# `lacking` stands for the second place where there is none. `ask` is the request to the authors.
Rebalanced classes with no recalibration:
  if: rebalances and not recalibrates
  quote: [rebalances]
  lacking: No recalibration is described.
  why: Resampling and class weights raise every predicted risk, so the risks are too high until they are recalibrated.
  ask: Please refit without rebalancing or recalibrate, and report calibration at the true prevalence.
A random split is called external:
  if: calls_it_external and splits_at_random and not has_other_data
  quote: [calls_it_external, splits_at_random]
  why: A random part of the same data is internal validation, and says little about another hospital.
  ask: Please call this internal validation, or validate on patients from another place or time.
Discrimination without calibration:
  if: reports_discrimination and not reports_calibration
  quote: [reports_discrimination]
  lacking: No measure of calibration is reported.
  why: A model can rank patients well and still give wrong risks.
  ask: Please report a calibration plot, the calibration slope and the ratio of observed to expected events.
Predictors screened by univariable P values:
  if: develops and screens_by_p
  quote: [screens_by_p]
  lacking: ""
  why: Screening one predictor at a time drops useful ones and overstates the rest.
  ask: Please justify the screening, and repeat it inside the internal validation.
