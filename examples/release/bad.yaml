title: Readmission model, bad candidate (simulated patients)
data: predictions.csv
outcome: readmitted
models:
  candidate: {column: bad, held_out: external}
  production: production
institution: hospital
case_mix: [sex]
decision: {action: Arrange a home visit, thresholds: [0.2, 0.4]}
steps:
  comparison: {aim: non_inferior}
gate: [calibration, institutions.each_site, case_mix, comparison, decision]
