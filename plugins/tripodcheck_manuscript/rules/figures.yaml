# How a paper's own figures are found.
measures:
  auc: <auc>
  brier: brier (scores?|values?)
  calibration_slope: calibration slopes?
# A number is not the measure's value if one of these stands between them, or just before the measure.
not_between: sensitivit|specificit|accuracy|ratio|cut-?off|threshold|intercept|brier|slope|differen|increas|improv|decreas|drop|loss|chang|precision|pr\b|prc|p[ -]value|se\b|error|skill|rang
not_before: (difference|change|increase|improvement|loss|gain|drop)s? (in|of)( the)? $|scaled $|delta $|δ ?$|pr[ -]$|partial $|weighted $
data_sets:
  external: (external|temporal)(ly)? (validat\w+ |test(ing)? )?(<set>|validat\w+)|independent (validation |test )?cohort|externally(?= \()
  validation: (?<!external )(?<!temporal )(?<!independent )(?<!cross-)(validation|test(ing)?|hold-?out|held-out) (<set>|and\b)
  training: (training|development|derivation|modell?ing) (<set>|and\b)|primary cohort|apparent|internally(?= \()
n:
  within: [abstract, results, methods]
  any: |
    <count> & <people> & (were|was) (\w+ )?(included|enrolled|analy[sz]ed|eligible)|we (\w+ )?(included|enrolled|analy[sz]ed|studied)|(cohort|study|sample|population) (\w+ )?(compris|consist|includ|contain|of)|based on|data (of|from|on)|leaving & !excluded|screened|<training_set> (\w+ )?(compris|consist|includ)|controls|(independent|external|validation) cohort of
    <count> & <people> & total of|in total|(of|among|in|with|to) (the )?<count> & !exclu|screened|identified|controls|(independent|external|validation) cohort of
n_itself: (?<![\d.,-])(?!<year> )<count> (?!(years?|months?|days?|hours?|h|and|to|of|or|in|were|was|had)\b)([a-z-]+,? ){0,3}<people>(?! with .*\d \w+ with| (in|for|as) the (training|development|derivation|validation|test))
n_of_a_set: |
  SET,? \(?n ?= ?<count>
  SET (of|comprised|included|consisted of|contained|had) <count> (\S+ ){0,2}<people>\b(?! with .*\d \w+ with)
  <count> (\([\d.]+ ?%\) )?(([a-z-]+ )?<people> )?((were )?([a-z]+ly )?[a-z]+ed )?(in|to|for|as|formed) (the|an?) (internal )?SET
events:
  within: [abstract, results, methods]
  any: |
    <had_outcome>|mortality|incidence|prevalence|<outcome> & <count> & !exclu
events_itself: <count> (\([\d.]+ ?%\) )?((out )?of (the |these )?[\d,]+ )?([a-z-]+ ){0,3}(\([\d.]+ ?%\) )?(<had_outcome>|had\b)|(?<=% \()(n ?= ?)?<count>[)/]
of_a_rival: base(line)? model|alone|existing|traditional|conventional
# With patient data, a figure in such a sentence may be of something that the data do not hold.
of_something_else: subgroup|sensitivity analys|stratif|among|aged|(wo)?men\b|alone|only|without|baseline|existing|previous|original|published|conventional|traditional|logistic regression|tnm|staging|cross-validat|bootstrap|corrected|compar|versus|vs\b|than|secondary
candidates: |
  <count> (candidate|potential|initial) (\w+ ){0,2}<predictors>
  <count> (\w+ ){0,2}<predictors> (were|was) (considered|screened|reduced|entered into the lasso)
