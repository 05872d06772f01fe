title: Readmission model, good candidate (simulated patients)
data: predictions.csv
outcome: readmitted
models:
  candidate: {column: good, held_out: external}
  production: production
institution: hospital
case_mix: [sex]
decision: {action: Arrange a home visit, thresholds: [0.2, 0.4]}
steps:
  comparison: {aim: non_inferior}
gate: [calibration, institutions.each_site, case_mix, comparison, decision]
