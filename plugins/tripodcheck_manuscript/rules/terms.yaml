# Words for one idea. A rule writes <name> for any of them. Each matches from the start of a word.
do: |
  assess|evaluat|perform(?!ance|(ed)? (well|better|as))|conduct|examin|report|calculat|comput|validat|test
  use|appl|do\b|undertak|attempt|consider|address|investigat|check|measur|imput|carr(y|ied)|account|adjust
  record|collect|analy[sz]|estimat|obtain|seek|describ|compar|explor|blind|mask|recalibrat|updat|defin
  specif|provid|develop|contain
done: |
  assessed|evaluated|performed|conducted|examined|reported|calculated|computed|validated|tested|used|applied
  done|undertaken|attempted|considered|addressed|investigated|checked|measured|imputed|carried out|accounted
  adjusted|recorded|collected|analy[sz]ed|estimated|obtained|sought|described|compared|explored|made|taken
  recalibrated|updated|defined|specified|provided|developed|given|stated|justified|handled|determined
people: |
  patients?|participants?|subjects|individuals|persons|people|adults?|children|infants?|neonates?|newborns
  adolescents|(wo)?men\b|cases|admissions|hospitali[sz]ations|encounters|visits|stays|pregnanc|births
  residents|recipients|survivors|screenees|veterans|inpatients|outpatients|records
model: |
  models?\b|nomograms?|scores?\b|scoring (system|tool|model)|(prediction|decision|clinical) rules?
  algorithms?|classifiers?|calculators?
  (risk|prediction|prognostic|predictive|screening|stratification) (tool|index|equation|system|signature|instrument)
  signature|panel\b
prediction_model: |
  (predict\w*|prognos\w+|diagnostic|risk|screening|multivaria\w+|learning|stratification|warning)[ -](\w+ )?(model|score|scoring|tool|rule|index|algorithm|calculator|equation|signature|system)
  nomogram|classifier|machine[ -]learning|deep[ -]learning|neural network|artificial intelligence
  <model> ... (predict|prognos|detect|diagnos|identif)
  predict\w* ... <model>
build: |
  develop|deriv(e|ing|ation)|construct|buil[dt]|establish|creat|train(ed|ing)?\b|fit(ted)?\b|generat|devis
  propos
test: |
  validat|evaluat|test(ed|ing)?\b|assess|compar|verif|updat|recalibrat
predictors: |
  predictors?|variables?|features?|covariates?|(risk|prognostic|predictive|clinical) factors?|parameters
  characteristics|(bio)?markers?|inputs?|indicators
outcome: |
  outcomes?|end ?-?points?
event: |
  died|deaths?|dead\b|deceased|non-?survivors?|mortality|events?\b|recurre|relapse|readmi|developed
  experienced|diagnosed|positive|cancers?|complications?|incidence|prevalence|cases
death: |
  mortality|death|overall survival|died
had_outcome: |
  died|deaths|events|non-?survivors|develop(ed|ing)|experienced|suffered|were diagnosed|had the outcome|recurrences|relapsed
  were readmitted|cancers|had (a )?(recurren|cancer|positive|confirmed)|reached the
supplier: |
  software|version|inc\b|corp|ltd|spss|stata|sas\b|kit\b|analy[sz]er|guideline|society|association|foundation|calibration|score
set: |
  sets?\b|cohorts?|data ?sets?|data\b|samples?|groups?|subsets?|populations?|partitions?
training_set: |
  (training|development|derivation|derived|modell?ing|discovery|primary|learning) <set>
test_set: |
  (validation|test|testing|evaluation|hold-?out|held-out|verification) <set>
method: |
  (logistic|cox|linear|poisson|lasso|ridge|weibull|multivariab?l?t?e|penali[sz]ed)('s)?( proportional)?([ -]hazards?)? (regression|model)
  proportional[ -]hazards?|lasso|elastic[ -]net|fine[ -](and )?gray|random (survival )?forest|gradient[ -]boost|xgboost|lightgbm|catboost
  neural network|deep learning|support vector|decision tree|naive bayes|nearest neighbo|transformer|recursive partitioning|stacking|ensemble
resampling: |
  bootstrap|cross[ -]?validat|leave-one|out-of-(fold|bag)|jack-?knife|\w+-fold cv
split: |
  random(ly|i[sz]ed)? ... (split|divid|assign|allocat|partition|separat|select|sampl|into) ... ((training|development|derivation|validation|test(ing)?|modell?ing) (<set>|and))
  (split|divid|partition|assign|allocat)\w* ... (training|development|derivation) ... (validation|test)
  split[ -]sample|train\w*[ /-]+test split|hold-?out (validation|method)
auc: |
  au-?(ro)?cs?\b|roc[ -]auc|c[ -](statistic|index|indices|indexes)|concordance (index|statistic|indices)
  areas? under (the |a )?(\w+[ -]){0,4}(curve|roc|receiver)|harrell's c\b
measure: |
  <auc>|brier|calibration (slope|plot|curve|intercept)|calibration-in|hosmer|decision[ -]curve|net benefit
  receiv\w+[ -]operat|roc\)? (curve|analys)|sensitivit(y|ies)\b(?! analys)|specificity|predictive values?|f1\b
  precision-recall
interval: |
  9[059] ?% ?(c\.?i|confidence|credible|bootstrap)|confidence intervals?|cis?\b
range: |
  \d\.\d+%? ?[(\[] ?\d*\.\d+%? ?(-|to|,) ?\d*\.\d+
decimal: |
  0?\.\d\d|\d\d(\.\d+)? ?%
count: |
  (?<![\d.,])\d{1,9}(,\d{3}){0,3}(?![.,]?\d| ?%|-)
small: |
  two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?<![\d,.])(?!<year>)\d{1,4}
month: |
  jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?
  dec(ember)?
year: |
  (19[5-9]|20[0-4])\d\b
period: |
  <year>\)?,? ?(-|to|and|through|until|till) ?(the end of )?(\d\d?(st|nd|rd|th)? )?(of )?(<month>\.?,? )?(\d\d?(st|nd|rd|th)?,? |\d\d?[/.]\d\d?[/.])?<year>
  <month> ?(\d\d?(st|nd|rd|th)?,? ?)?(-|to|and|through|until) ?(\d\d? )?<month>,? (\d\d?(st|nd|rd|th)?,? )?(of |in )?\(?<year>
  <year>-\d\d-\d\d (to|and) <year>
horizon: |
  (\d+|one|two|three|five|six|ten|twelve|thirty)(st|th)?[ -](hour|day|week|month|year|h\b|d\b)|in-?hospital
  (hospital|icu|inpatient) (mortality|death)|during (the |their )?(hospital|admission|icu|follow-up|stay)
  (before|until|at) (hospital )?discharge|time (from|to|between)|(last|end of) follow-up
setting: |
  hospitals?|clinics?\b|(primary|secondary|tertiary|intensive|ambulatory)[ -]care|general practi
  emergency (department|room)|icus?\b
  (medical|cancer|health|screening|referral|academic|trauma|promotion) cent(er|re)|community
  population-based|nursing homes?|outpatient|health(care)? system|institute
centres: |
  cent(er|re)s|hospitals|sites|institutions|clinics|practices|countries|icus|(intensive care )?units|studies
  cohorts|registries
place: |
  china|chinese|japan|korea|taiwan|hong kong|singapore|thailand|vietnam|malaysia|indonesia|philippines|india\b|pakistan|bangladesh|nepal|iran|iraq|israel|turkey|saudi|qatar|egypt|jordan|lebanon
  united states|usa\b|the us\b|us (academic|hospital|cent|cohort|health)|u\.s\.|canad|mexico|brazil|argentin|chile|colombia|peru\b|australia|new zealand|africa|nigeria|kenya|uganda|ethiopia|ghana|tanzania|malawi
  united kingdom|uk\b|england|scotland|wales|ireland|france|french|german|italy|italian|spain|spanish|portug|netherlands|dutch|belgi|switzerland|swiss|austria|swed|norw|denmark|danish|finland|finnish|iceland|poland|czech|hungar|greece|romania|russia|europe
  beijing|shanghai|guangzhou|wuhan|sichuan|zhejiang|hunan|seoul|tokyo|taipei|london|oxford|paris|berlin|amsterdam|rotterdam|toronto|ontario|sydney|melbourne|boston|new york|chicago|california|massachusetts|texas|pennsylvania|province
  university of \w+|\w+(?<! a)(?<!the)(?<!care)(?<!tertiary)(?<!large)(?<!our) university (hospital|medical)
source: |
  cohort|registr(y|ies)|(medical|health|hospital|patient|clinical) (records?|charts?)|ehrs?\b|emrs?\b
  data ?(base|warehouse)|biobank|(randomi[sz]ed|clinical|controlled|screening) (\w+ )?(trial|study)
  case-control|cross-sectional|(retro|pro)spective|observational|claims|survey
groups: |
  sex\b|gender|rac(e|ial)|ethnic|socio-?(economic|demographic)|deprivation|deprived|income|minorit|insurance
  rural|demographic (sub)?groups?|black\b|hispanic|indigenous|women and men|men and women
expert: |
  (patho|radio|cardio|neuro|onco|dermato|ophthalmo|gastroentero|uro|pulmono)logists?|endoscopists?
  sonographers?|physicians?|clinicians?|surgeons?|psychiatrists?|specialists?|nurses?
  (assessors|raters|readers|reviewers|adjudicators|experts)
qualified: |
  experienced|expert\b|(board-)?certified|trained|senior|specialist|consultant|attending|accredited
  qualified|years? of (\w+ )?experience|years' experience
treatment: |
  treatments?|therap(y|ies)|chemotherap|radiotherap|surgery|resection|medications?|antibiotic|regimens?
  vasopressor|ventilation|dialysis
rebalancing: |
  smote|adasyn|(over|under|up|down)-? ?sampl|class[ -]weight|(balanced|inverse[ -]\w+) (class )?weight
  cost-sensitive|scale_pos_weight|synthetic minority|re-?balanc\w+ (the )?(class|data|training)
recalibration: |
  re-?calibrat|platt|isotonic|temperature scaling|prior[ -](shift|correction)
  (intercept|baseline hazard) (was |were )?(updat|adjust|correct|re-?estimat)
missing: |
  missing(ness)?\b|incomplete (data|record|information|clinical|medical|follow)|unavailable (data|values)
  (lack\w*|without) (of )?(complete )?(data|information)|unknown (values|data|information)
we: |
  we\b|our\b|(this|present|current) (\w+ )?(study|work|paper|article|analysis|research|report|investigation)
  here\b|herein
aim: |
  aim|objective|purpose|goal|sought|set out|intend|hypothesi[sz]
  (was|were) (designed|conducted|undertaken|performed) to
available: |
  availab|accessib|obtain|shared?\b|deposit|request|found (at|in)|provided (at|in|as)|download|hosted
  released|https?:|github|zenodo
clinicians: |
  clinicians?|physicians?|doctors?|nurses?|surgeons?|users?\b|practitioners?
  (health ?care |clinical |medical )(providers|staff|workers|professionals)
methods_topic: |
  (study|research) (design|population|cohort|setting)|data ?(sets?|sources?|collection|and )|data$|participants|patients$
  statistical analys|model (development|building)|cohort (selection|definition)
screened: |
  ^(of|among|from|out of) (the |a total of )?<count> (\S+ ){0,3}<people>
  <count> (\S+ ){0,2}<people> (\S+ ){0,3}(screened|identified|assessed for eligibility)
  (screened|identified) (a total of )?<count> (\S+ ){0,2}<people>
excluded: |
  <count> (\([\d.]+ ?%\) )?([a-z-]+ ){0,7}(were|was) excluded|(excluding|excluded|exclusion of) <count>
remaining: |
  (leaving|remaining|resulting in|final (\w+ ){1,2}(of|comprised|included|contained)) (a total of |a (final )?\w+ of )?<count>
  <count> (\([\d.]+ ?%\) )?([a-z-]+ ){0,2}(remained|were (\w+ly )?(included|analy[sz]ed|left))
registration_number: |
  nct ?\d{6}|isrctn ?\d|chictr|drks\d|actrn\d|umin ?\d|crd ?\d|ctri/|kct\d|ntr ?\d|irct\d|osf\.io|researchregistry ?\d|eudract|tctr\d
