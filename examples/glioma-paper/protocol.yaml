# A reviewer's audit with no patient data. Every figure is copied from the paper that README.md names.
title: Twelve-month mortality in glioma, from the paper's summaries
purpose: prognostic
study: development

summary:
  model: boosting
  reported:
    n: 3590
    events: 770
    auc: 0.7742
    auc_interval: [0.7562, 0.7920]
    average_precision: 0.4450
    brier: 0.1902
    calibration_slope: 0.7131
    calibration_intercept: -1.1354
    parameters: 49
    r2_cox_snell: 0.154
    held_out: folds
  others:
    clinical: {auc: 0.734, auc_interval: [0.715, 0.754], auc_gain: 0.0398}
    logistic: {auc: 0.770, auc_interval: [0.752, 0.787], auc_gain: 0.0044, brier: 0.200}
  calibration: calibration_bins.csv
  institutions: [heldout_studies.csv, all_studies.csv]
  operating_points: operating_points.csv
  net_benefit: net_benefit.csv

decision:
  action: Plan palliative care early  # one of the paper's illustrations
  thresholds: [0.1, 0.2, 0.3, 0.4, 0.5]
steps:
  institutions: {pooling: dersimonian_laird}  # as the paper pooled
