# What kind of study a paper is. Each entry is a rule, or a condition made of other entries.
about_a_model: predicts and measures_performance or names_a_model
evaluates: not develops or has_other_data or calls_it_external and not splits_at_random
separate_data: evaluates or splits
predicts:
  within: [title, abstract, methods, results]
  at_least: 2
  any: |
    (prognostic|predictive|diagnostic) (accuracy|performance|value|abilit) & <model>
    <prediction_model> & predict|prognos|diagnos|risk|classif|detect & !pharmacokinetic|propensity
measures_performance:
  within: [abstract, methods, results, caption, table]
  allow: [denial, future]
  any: |
    <auc> & !concentration|plasma|pharmacokin|glucose|insulin|cmax|auc ?\(?0
    brier|nomogram|calibration (slope|plot)|receiver[ -]operat|roc (curve|analys)|predictive (value|accuracy|performance)
    sensitivity & specificity
    accuracy|discriminat|r\^?2\b|error|performance & predict|classif & <model>
names_a_model:
  within: [title, abstract, methods]
  any: |
    (we|to) (\w+ and )?(develop|deriv|validat|evaluat)\w* ... (prediction|prognostic|diagnostic|risk) (model|score|rule)
    part:title & (predict\w*|prognostic|diagnostic|risk) (model|score|rule|tool|index|calculator)|nomogram
develops: builds and not title_only_validates
title_only_validates:
  within: [title]
  any: |
    external(ly)? validat|validation of & !develop|deriv|construct|building|establish|creation|new\b|novel|updat
builds:
  within: [title, abstract, methods, results]
  any: |
    (development|derivation|construction) (and|of|,) & <prediction_model> & !heading:background|introduction
    (we|to) (\w+ly )?(develop|deriv|construct|buil[dt]|establish|creat|train|fit|devis)\w* ... <model>
    <model> ... (was|were) (\w+ )?(developed|derived|constructed|built|established|created|trained|fitted|devised) & !originally|previously|et al|has been|heading:background
    <training_set> & <model>|<method> & !original|differ|previous|published
    <method> & predict|<model> & select|stepwise|backward|train|fitted|final model|to model & !published|original
    nomogram & (was|were|we) (\w+ )?(drawn|plotted|generated|used|constructed|built) & !published|previous|original
    <resampling> & <model> & optimism|over-?fit|internal
splits:
  within: [methods, abstract, results]
  any: |
    <split>
    <training_set> & <test_set>
splits_at_random:
  within: [methods, abstract, results]
  any: |
    <split> & random & !random (forest|effect|survival)
has_other_data:
  within: [methods, abstract, results]
  any: |
    (temporal|geographic)\w* (external )?validat|internal-external|leave-one-(study|site|cent|hospital)
    validat|<test_set> & (another|different|separate|second|other|independent|external) (\w+ ){0,2}(hospital|cent(er|re)|institution|site|countr|registry|database|trial|region)
    <test_set>|external(ly)? validat & <year> & !random|version
    external (\w+ )?<set> & (from|at) (the )?(\S+ ){0,8}(hospital|cent(er|re)|institut|registry|database|trial|study|universit) & !random
calls_it_external:
  within: [abstract, methods, results, title]
  any: |
    external(ly)?[ -](validat|test|cohort|data)
clusters:
  within: [methods, abstract, title]
  any: |
    multi-?(cent(er|re)|centric|site|institution|national)
    (from|at|in|across|of|to) (the )?<small> (?!%)([\w-]+,? ){0,4}(cent(er|re)s|hospitals|institutions|clinics|practices|countries|icus)\b|<small> (study |clinical |participating )?sites
    (from|across|includes) <small> ([\w-]+ ){0,4}(studies|cohorts) & <people>|data
examines_clusters:
  within: [methods, results]
  any: |
    internal-external|leave-one-(study|site|cent\w+|hospital|cluster)
    heterogeneity ... (between|across|among) (the )?<centres> & performance|<measure>
updates:
  within: [methods, results, abstract]
  any: |
    <recalibration>
    model (updating|revision|extension)|updated (the )?(\w+ )?(model|score)|(model|score|coefficients) (was|were) (updated|re-?estimated)
rebalances:
  within: [methods, results, abstract, supplement]
  any: |
    <rebalancing> & !image|pixel|signal|hz\b|resolution|layer|survey
prognostic:
  within: [title, abstract]
  any: |
    prognos|mortality|survival|death|recurrence|readmi|incident|progression|(day|month|year) risk|postoperative
judged_outcome:
  within: [methods]
  any: |
    adjudicat|cause of death|(histo)?patholog\w+ (exam|review|diagnos|confirm|report|assess)|biops(y|ies)|reference standard|gold standard
    <outcome>|diagnos & <expert>|imaging|radiograph|clinical (judge?ment|criteria)
predicts_any_death: predicts_death and not death_has_a_cause
death_has_a_cause:
  within: [abstract, methods, results]
  any: |
    (died|deaths?|mortality) (due to|caused by|attribut\w+ to) (?!any|all)
    (cancer|disease|cause)-specific (survival|mortality|death)|(cardiac|cardiovascular) (death|mortality)
predicts_death:
  within: [title]
  any: |
    <death>|survival
judged_predictors:
  within: [methods]
  any: |
    (tumou?r|histolog\w+|patholog\w+|clinical|tnm) (grad|stag|differentiation)|performance status|glasgow coma|mental status|triage (level|category|index|score)|severity index
    rectal examination|segment(ed|ation)|delineat|(imaging|radiolog\w+|ultrasound|ct|mri) (features|findings|signs|characteristics|variables)
recalibrates:
  within: [methods, results, abstract, supplement]
  any: |
    <recalibration>
    (probabilities|predictions|risks) (was|were) (\w+ )?(calibrated|corrected|rescaled)
screens_by_p:
  within: [methods, results, abstract]
  any: |
    univaria & p(-| )?(values? )?(of )?(<|≤|less|below)|significant & multivaria|<model> & entered|included|selected|underwent|incorporated|retained|candidate
reports_discrimination:
  within: [results, abstract]
  any: |
    <auc> & \.\d
reports_calibration:
  within: [results, abstract, methods, caption, table, supplement]
  any: |
    calibrat|hosmer|brier|goodness[ -]of[ -]fit|observed[ -](to|versus|vs\.?|and)[ -](expected|predicted)|o/e\b|reliability (diagram|curve|plot) & !assay|instrument|analy[sz]er|calibrators?\b
time_to_event:
  within: [methods, abstract]
  any: |
    cox('s)? (proportional|regression|model)|survival forest|fine[ -](and )?gray|time-dependent (auc|roc|brier)|integrated brier
