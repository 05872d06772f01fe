# Invented sentences for each item. Added to `section` of a bare paper, each of `passes` must pass the item and
# none of `fails` may. `given` is added to the methods first, to make the item apply.
3a:
  section: Introduction
  passes:
    - Several risk scores have been developed for this purpose [1-3]. However, these models perform poorly in older people.
    - No prediction model exists for this group, and there is a need for a tool to predict relapse.
  fails: [Sepsis is a common cause of death.]
3b:
  section: Introduction
  passes:
    - The model is intended for use by general practitioners to decide which adults with chest pain to refer.
    - Accurate risk prediction at admission could guide treatment decisions in older patients.
  fails: [Sepsis is a common cause of death.]
3c:
  section: Introduction
  passes:
    - There are well-known health inequalities in stroke, with worse outcomes in deprived areas.
    - Mortality is higher among Black patients than among White patients.
    - The disease disproportionately affects ethnic minority groups and people on low incomes.
    - Women are diagnosed later than men, and outcomes differ by ethnicity and socioeconomic status.
  fails: [Age and sex are known risk factors.]
"4":
  section: Introduction
  passes:
    - We aimed to develop and validate a model to predict relapse.
    - The objective of this study was to externally validate the ABC score.
  fails: [We aimed to describe the causes of relapse.]
5a:
  section: Methods
  passes:
    - Data were extracted from the national stroke registry.
    - This was a retrospective cohort study.
    - We used routinely collected electronic health records.
  fails: [Future studies should use registry data.]
5b:
  section: Methods
  passes:
    - Patients were enrolled between 1 March 2015 and 30 June 2019.
    - Recruitment ran from January to December 2020.
    - Enrolment began in May 2011 and ended in April 2014.
  fails: [We followed the 2015 and 2019 guidelines.]
6a:
  section: Methods
  passes:
    - The study took place in three teaching hospitals in the Netherlands.
    - Patients were recruited at a single tertiary centre in Lyon, France.
  fails: [Patients were recruited at a hospital.]
6b:
  section: Methods
  passes:
    - Adults aged 18 years or older with a first stroke were eligible.
    - The exclusion criteria were pregnancy and previous surgery.
  fails: [Eligibility criteria were not specified.]
6c:
  section: Methods
  passes:
    - All patients received standard antibiotic therapy.
    - Treatment with statins was recorded and was included as a predictor.
  fails: [Treatments were not recorded.]
"7":
  section: Methods
  passes:
    - Implausible values were set to missing and duplicate records were removed.
    - Data cleaning included range checks and the harmonisation of units.
  fails: [The data were not checked for errors.]
8a:
  section: Methods
  passes:
    - The primary outcome was death from any cause within 30 days of admission.
    - The outcome was defined as relapse within two years, confirmed by imaging.
  fails: [Outcomes were compared between groups.]
8b:
  section: Methods
  given: The outcome was confirmed by histopathological examination.
  passes:
    - Outcomes were adjudicated by two board-certified cardiologists.
    - The reference standard was read by a pathologist with 15 years of experience.
  fails: [The qualifications of the assessors were not recorded.]
8c:
  section: Methods
  passes:
    - Outcome assessors were blinded to the predictors.
    - The adjudication committee was unaware of the model's predictions.
    - Those who assessed the outcome were not blinded.
  fails: [The trial was double-blind and placebo-controlled., Blinding of outcome assessment was not reported.]
9a:
  section: Methods
  passes:
    - Candidate predictors were chosen from a review of the literature and on clinical grounds.
    - We considered all available variables as candidate predictors.
  fails: [We analysed eight predictors.]
9b:
  section: Methods
  passes:
    - Predictors were measured at admission and included age, sex, blood pressure, and creatinine.
    - Lactate was measured in venous blood within 6 hours of arrival.
  fails: [The predictors were not defined.]
9c:
  section: Methods
  given: Predictors included tumour grade.
  passes:
    - Two radiologists with more than ten years of experience scored the images.
    - Tumour grade was assessed by an experienced pathologist.
  fails: [Tumour grade was taken from the notes.]
"10":
  section: Methods
  passes:
    - The sample size was calculated with the criteria of Riley et al., which required 1,200 patients.
    - With 240 events and 12 candidate parameters we had 20 events per parameter.
    - We needed at least 100 events and 100 non-events for validation, so 800 patients were sufficient.
  fails: [No formal sample size calculation was performed., The sample size was small., A sample size calculation was not done.]
"11":
  section: Methods
  passes:
    - Missing values were handled by multiple imputation with chained equations.
    - We did a complete-case analysis.
    - Patients with missing data were excluded.
  fails: [Missing data were not addressed., We did not impute missing values., Describe how missing data were handled.]
12a:
  section: Methods
  passes:
    - The data were randomly split into a training set (70%) and a test set (30%).
    - All data were used for development, and optimism was estimated by bootstrapping.
  fails: [Internal validation by bootstrapping was not performed.]
12b:
  section: Methods
  passes:
    - Age was modelled with restricted cubic splines.
    - Continuous predictors were kept as continuous, and creatinine was log-transformed.
  fails: [Continuous variables are shown as means.]
12c:
  section: Methods
  passes:
    - We fitted a logistic regression with backward elimination, and used bootstrapping for internal validation.
    - A random forest was trained, with hyperparameters tuned by grid search. Performance was estimated by ten-fold cross-validation.
  fails: [We fitted a logistic regression.]
12d:
  section: Methods
  given: This was a multicentre study.
  passes:
    - We allowed for clustering by hospital with a random intercept.
    - Heterogeneity between centres was assessed by internal-external cross-validation.
  fails: [Clustering by hospital was not accounted for.]
12e:
  section: Methods
  passes:
    - Discrimination was assessed with the C-statistic and calibration with calibration plots.
    - We calculated the AUC, the Brier score and net benefit.
  fails: [Calibration was not assessed., We did not calculate the AUC or the Brier score.]
12f:
  section: Methods
  given: The model was recalibrated.
  passes: [We recalibrated the model by re-estimating its intercept and slope.]
  fails: [The intercept was not updated.]
12g:
  section: Methods
  given: The model was externally validated in another hospital.
  passes:
    - Predicted risks were calculated with the published coefficients.
    - The final model was applied to the validation cohort without change.
  fails: [We did not calculate predicted risks for each patient.]
"13":
  section: Methods
  given: SMOTE was used.
  passes:
    - Because the classes were imbalanced, we oversampled the minority class in the training data.
    - To address class imbalance, we applied class weights.
  fails: [Class imbalance was not addressed.]
"14":
  section: Methods
  passes:
    - To assess fairness, we compared calibration and discrimination across sex and ethnic groups.
    - Model performance was evaluated separately in subgroups defined by sex, race and deprivation.
    - We examined algorithmic bias using equalised odds.
    - We compared the AUC and false-negative rate between men and women.
  fails: [Fairness was not assessed., We did not evaluate fairness across ethnic groups., Fairness should be examined in future work.]
"15":
  section: Methods
  passes:
    - The model outputs a probability of death between 0 and 1.
    - The risk threshold was chosen by Youden's index.
  fails: [The model was fitted in R.]
"16":
  section: Methods
  given: The model was externally validated in another hospital.
  passes:
    - The validation cohort had the same eligibility criteria as the development cohort.
    - Unlike the development data, the validation data came from a primary care setting.
  fails: [The validation cohort was large.]
"17":
  section: Methods
  passes:
    - The study was approved by the Oxford Research Ethics Committee, and all patients gave written informed consent.
    - The institutional review board of Mercy Hospital approved the study and waived the need for consent.
  fails: [The study was approved by the Oxford Research Ethics Committee., Ethics approval was not obtained and consent was not sought.]
18a:
  section: Funding
  passes: [None., This work was funded by the Wellcome Trust., This research received no specific grant from any agency.]
  fails: [TBD, ""]
18b:
  section: Competing interests
  passes: [None declared., The authors declare no conflicts of interest., AB has received fees from Acme.]
  fails: ["[To be added]", ""]
18c:
  section: Declarations
  passes:
    - The study protocol is available at https://example.org/protocol.
    - A protocol was not prepared.
    - "Protocol: the protocol has been published [12]."
  fails: [The protocol was approved by the ethics committee., Patients were treated according to the sepsis protocol.]
18d:
  section: Declarations
  passes:
    - The study was registered at ClinicalTrials.gov (NCT01234567).
    - This study was not registered.
  fails: [Deaths were found in the national register.]
18e:
  section: Data availability
  passes: [The data are available from the corresponding author on reasonable request., The data cannot be shared because of privacy law.]
  fails: [Not applicable., ""]
18f:
  section: Declarations
  passes:
    - The analysis code is available at https://github.com/example/model.
    - All R scripts can be obtained from the authors on request.
  fails: [Diagnoses were identified from ICD-10 codes available in the records., Analyses were done in R.]
"19":
  section: Methods
  passes:
    - Patients and the public were not involved in the design or conduct of this study.
    - Two patient representatives helped to design the study.
    - No patients were involved in setting the research question.
  fails: [Patients were involved in road accidents., The public health burden is large.]
20a:
  section: Results
  passes:
    - Of 1,500 patients screened, 300 were excluded and 1,200 were included. In all, 240 (20%) died.
  fails: [Many patients were excluded and some died.]
20b:
  section: Results
  passes: [Baseline characteristics of the patients are shown in Table 1., The median age was 67 years and 54% were men.]
  fails: [Demographic data were not collected.]
20c:
  section: Results
  given: The model was externally validated in another hospital.
  passes: [Table 2 compares the characteristics of the development and validation cohorts.]
  fails: [The validation cohort was large.]
"21":
  section: Results
  passes: ["The analysis included 1,200 patients, of whom 240 died."]
  fails: ["The analysis included 1,200 patients."]
"22":
  section: Results
  passes:
    - The model is logit(p) = -4.21 + 0.05 × age + 0.80 × lactate.
    - The full model equation, with its intercept, is given in Table 3.
    - A calculator is available at https://example.org/risk.
  fails: [Age and lactate were significant predictors.]
23a:
  section: Results
  passes: [The AUC was 0.81 (95% CI 0.78 to 0.84)., "The C-index was 0.74 (0.70-0.78)."]
  fails: [The AUC was 0.81., The odds ratio was 1.5 (95% CI 1.2 to 1.9)., Smith et al. reported an AUC of 0.81 (95% CI 0.78 to 0.84).]
23b:
  section: Results
  given: This multicentre study used internal-external cross-validation.
  passes: [The AUC ranged from 0.70 to 0.84 across hospitals.]
  fails: [The AUC was 0.81.]
"24":
  section: Results
  given: The model was recalibrated.
  passes: [The updated model had an intercept of -3.10. After recalibration the calibration slope was 0.99.]
  fails: [The model should be updated.]
"25":
  section: Discussion
  passes: [We found that the model discriminated well. This is consistent with previous studies.]
  fails: [Sepsis is common.]
"26":
  section: Discussion
  passes: [Our study has several limitations., The main limitation is the small number of events.]
  fails: [Our model overcomes the limitations of previous scores.]
27a:
  section: Discussion
  passes:
    - If a predictor is missing when the model is used, the clinician should not calculate a score.
    - In practice, poor-quality or unavailable input data should be flagged and replaced by the median.
  fails: [Missing data may have biased our study.]
27b:
  section: Discussion
  passes:
    - Clinicians must enter six values into the calculator.
    - Using the tool requires no special training.
    - The model runs automatically within the health record, so users need not handle any input.
  fails: [Clinicians welcomed the results.]
27c:
  section: Discussion
  passes: [Further studies are needed to validate the model in other countries., The model should be tested in a prospective trial.]
  fails: [Further details are in the appendix.]
