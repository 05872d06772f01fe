title: Lung cancer survival by gated stacking, with institutions left out
data: cohort.csv
outcome: {time: months, column: status, horizons: [36, 12, 60], unit: months}
id: patient_id
institution: institution
case_mix: [sex, {column: age, cuts: [65]}]
decision: {action: Offer closer follow-up, thresholds: [0.3, 0.5]}  # illustrative, at 36 months
refit: {scheme: institution, smallest_site: 200, folds: 5, importance: false}  # whole institutions, in five groups
explain:
  patients: 600
  case: {age: 72, sex: male, t: 2, n: 1, m: 0, stage: 2}
models:
  # The paper's pipeline. Models that differ only in `output` share their fits.
  gated:
    learner: gated_stacking
    features: [age, sex, histology, t, n, m, stage]
    filter: correlation
    resample: smote
    repair: prior_shift
  stacking: {output: stacking, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  # Without SMOTE or the filter.
  regression: {learner: logistic, features: [age, sex, histology, t, n, m, stage]}
  gated_no_smote: {learner: gated_stacking, features: [age, sex, histology, t, n, m, stage]}
  stacking_no_smote: {output: stacking, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage]}
  # The base learners of `gated`.
  xgboost: {output: xgboost, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  lightgbm: {output: lightgbm, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  catboost: {output: catboost, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  forest: {output: forest, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  logistic: {output: logistic, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  mlp: {output: mlp, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  sgd: {output: sgd, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  tree: {output: tree, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  lda: {output: lda, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  naive_bayes: {output: naive_bayes, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
  knn: {output: knn, learner: gated_stacking, features: [age, sex, histology, t, n, m, stage], filter: correlation, resample: smote, repair: prior_shift}
