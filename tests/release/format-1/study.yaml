data: too-few.csv
outcome: readmitted
models: {candidate: good, production: production}
case_mix: [sex]
decision: {action: Arrange a home visit, thresholds: 0.2}
checklist: {5a: Simulated patients; none is real.}
