title: Five-year mortality in older adults, from serum free light chains
purpose: prognostic
data: predictions.csv
outcome: y
id: id

# The first model is under test. It was trained with balanced class weights.
models:
  weighted: {column: p_weighted, held_out: folds}
  logistic: p_logistic
  chart: p_chart

date: sample_year
case_mix: [sex, {column: age, cuts: [60, 70, 80]}]
decision:
  action: Offer a full geriatric assessment  # an illustration, as are the thresholds
  thresholds: [0.1, 0.3]

checklist:
  5a: A population-based cohort of residents of Olmsted County, Minnesota, aged 50 or over.
  8a: Death from any cause within five years of the blood sample.
