# The study that the glioma paper proposes. Build cohort.csv as README.md says, or pass --data.
title: Mortality in glioma at 12 and 24 months, with each institution left out
purpose: prognostic
data: cohort.csv
id: patient_id
outcome: {time: os_months, column: os_status, horizons: [12, 24], unit: months}

models:  # nothing is class-weighted, and logistic regression is the reference
  extended:
    learner: logistic
    features: [age, sex, "mut_*", grade, idh_mutant, codel_1p19q, tert_promoter, mgmt_methylated,
               chr7gain_chr10loss, egfr_amp, cdkn2a_homdel, gross_total_resection]
  panel:
    learner: logistic
    features: [age, sex, "mut_*"]
  clinical:
    learner: logistic
    features: [age, sex]
  boosting:
    learner: boosting
    features: [age, sex, "mut_*", grade, idh_mutant, codel_1p19q, tert_promoter, mgmt_methylated,
               chr7gain_chr10loss, egfr_amp, cdkn2a_homdel, gross_total_resection]
  cox:
    learner: cox
    features: [age, sex, "mut_*", grade, idh_mutant, codel_1p19q, tert_promoter, mgmt_methylated,
               chr7gain_chr10loss, egfr_amp, cdkn2a_homdel, gross_total_resection]

institution: institution
case_mix: [idh_mutant, {column: age, cuts: [40, 60]}, grade, sex, mutation_source]
refit:
  ablate:
    haematological genes: [mut_GATA2, mut_DNMT3A, mut_ASXL1, mut_KMT2A, mut_TET2, mut_CBL]
    all mutations: ["mut_*"]
    molecular markers: [idh_mutant, codel_1p19q, tert_promoter, mgmt_methylated,
                        chr7gain_chr10loss, egfr_amp, cdkn2a_homdel]
    grade and resection: [grade, gross_total_resection]
  importance: {adjust_for: age}

decision:
  action: Plan palliative care early
  thresholds: [0.1, 0.2, 0.3, 0.4]
