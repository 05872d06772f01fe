title: Readmission model in production (simulated patients)
data: predictions.csv
outcome: readmitted
models:
  production: {column: production, held_out: external}
institution: hospital
case_mix: [sex]
decision: {action: Arrange a home visit, thresholds: [0.2, 0.4]}
steps:
  comparison: {aim: non_inferior}
gate: [calibration, institutions.each_site, case_mix, decision]
