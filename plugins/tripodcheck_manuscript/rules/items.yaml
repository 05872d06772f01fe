# TRIPOD+AI, item by item. An item passes when each of its `needs` is met by a sentence, which is quoted.
# Item 2 is scored from abstract.yaml. `what` completes "Report ...". `rank` orders the requests to the authors, 1 first.
# `only_if` and `expected_if` name conditions: see study.yaml and docs/manuscripts.md.
"1":
  rank: 3
  needs:
    - what: in the title that this is a multivariable prediction model
      within: [title]
      any: |
        <prediction_model>
        <model> & risk|<death>|survival
    - what: in the title whether the model is developed, evaluated or both
      within: [title]
      any: |
        develop|deriv|construct|building|establish|creation|validat|evaluation|updating|recalibrat|(accuracy|performance|comparison) of|(prognostic|predictive|diagnostic) (accuracy|performance)
    - what: in the title the target population and the outcome
      within: [title]
      any: |
        predict|prognos|risk|diagnos|detect|identif|<death>|survival & (in|among|for|after|with|following|at|of) \w+
3a:
  rank: 3
  needs:
    - what: the existing models, or that there are none
      within: [introduction]
      allow: [denial, others, future]
      any: |
        (no|lack of|lacks?) (\w+ ){0,3}(<model>|scales?|tools?|methods?) (for|to|that|exist|is available) & predict|prognos|evaluat|assess|identif|diagnos|exist
        (existing|previous|prior|several|many|various|numerous|few|no|current|published|available|traditional|conventional|established|other|number of) ([\w-]+,? ){0,4}(<model>|tools|scoring|staging system) & !<we>
        <model>|tools & (have|has) (\w+ )?been (\w+ )?(developed|proposed|built|used|validated|published|applied|established|reported)|et al|(widely|commonly) used
        (developed|proposed|derived|built|constructed|published) ... <model> & !<we>
        <prediction_model> & \[\d|\^\d|\(\d|[a-z]\.\d & !<we>
        (previous|prior|earlier|several|other|few) (\w+ )?(stud|research|work|report)|we (have )?previously & predict|<model>
        (investigators|researchers|studies|authors|attempts|efforts) ... (evaluat|investigat|explor|identif|focus|examin|propos|develop)\w* ... (predict|(bio)?markers|prognos|risk factors) & !<we>
        <model>|criteria & (is|are|was|were) (\w+ )?(used|recommended|proposed|introduced) & predict|prognos|diagnos|risk|screen & !<we>
        <model>|scales?\b & (useful|limited|lack|poor|not effective|insufficient|inadequate|complex) & !<we>
    - what: why this model is needed
      within: [introduction]
      allow: [denial, others, future]
      any: |
        predict|<model>|risk strat|identif & (is|are) (\w+ )?(needed|required|lacking)|need (for|to)|urgent|no (\w+ )?(stud|model|tool)|inadequate|insufficient
        predict|<model>|prognos|risk strat & need|lack|limited|limitations?\b(?!,)|however|few\b|unknown|unclear|not been|poor\b|gap|remain
        predict|<model>|risk strat & important|essential|crucial|critical|necessary|valuable|could|would|may\b|might
        (there is|remains?) (an? |still )?(\w+ ){0,2}need (for|to)
        (diagnos|detect|test)\w* & imperfect|modest|difficult|challeng|limited|insufficient|low (sensitivity|specificity)|unsatisfactor|time-consuming|delay
3b:
  rank: 2
  needs:
    - what: who the model is for, and the decision in their care that it should support
      within: [introduction, abstract]
      allow: [future]
      any: |
        predict|<model>|prognos|stratif|identif|tool|marker & (help|guid|inform(?!ation)|support|aid|assist|facilitat|enabl|allow|tailor|select|optimi[sz]|determin|target)\w* ... (decision|treatment|therap|management|intervention|referral|triage|screening|biops|surveillance|counsel|follow-up|admission|surgery) & !heading:method|result|conclusion|interpret & !not (\w+ ){0,2}(facilitat|help|improv|guid)
        predict|<model>|stratif|tool|marker|identif & (for|to|aid|improve|support) triage|triage (of|decision|tool)|(avoid|reduc|spar|minimi[sz])\w* ... unnecessary|decision[ -]making|improv\w* (\w+ ){0,2}(decision|treatment|management|care)|who (would|may|might|will) benefit|(early|timely|prompt|targeted|preventive|individuali[sz]ed|personali[sz]ed) (\w+ )?(intervention|treatment|therap) & !heading:method|result|conclusion|interpret
        <model>|tool & (help|assist|aid|enabl|allow)\w* (the )?<clinicians>|for (use by )?<clinicians> to
        predict|<model>|detect|diagnos|identif|recogni & risk|predict|prognos|diagnos & early|timely|prompt & treatment|therap|intervention|management & important|essential|crucial|critical|key|vital|necessary|improv|need|aid & !heading:method|result|conclusion|interpret
        <model>|nomogram & (determine|identify|select|decide) (which|those|who|whether) & should|need|benefit|spared|omit|avoid|requir
        <model>|predict & (provide|offer|serve)\w* ... (guidance|reference|basis|support) for (\w+ )?(clinic|treat|decision|manage|interven)
        <model>|tool & intended (for|to)|designed (for|to)|meant (for|to) & decid|decision|<clinicians>|triage|refer
        <model> & (provide|offer)\w* (\w+ )?advice
        <model>|tool|platform & (improv|facilitat|assist|aid)\w* (the |in )?(\w+ ){0,2}(diagnosis|screening|triage) of & part:introduction
        predict|<model>|stratif & (individuali[sz]e|personali[sz]e|tailor) (\w+ )?(healthcare|care|treatment|therapy|management) & part:introduction
3c:
  rank: 3
  needs:
    - what: any known health inequalities between sociodemographic groups
      within: [introduction]
      allow: [others, denial]
      any: |
        (health|racial|ethnic|socio-?economic|social|sex|gender) (in)?(disparit|equalit|equit)
        disparit|inequalit|inequit|disproportionate|under-?served|under-?(diagnos|treat) & <groups>|women|disadvantaged|poor(er|est)
        (higher|lower|worse|poorer|more|less|twice) ... (among|in|for) (\w+ )?(black|hispanic|indigenous|ethnic minorit|minority|deprived|low-income (patients|people|groups|famil)|uninsured)
        (outcomes?|mortality|survival|incidence|prevalence|access|care|rates?|burden) (\w+ ){0,4}(differs?|var(y|ies)) (\w+ )?(by|between|across|with) (\w+ )?(ethnic|rac|socio|deprivation|income)
        inequalit|inequit|disparit & (known|documented|reported|exist|persist|marked) & health|outcome|care|mortality|survival|access
"4":
  rank: 2
  needs:
    - what: the aim, saying whether a model is developed, evaluated or both
      within: [introduction, abstract]
      any: |
        <aim> & (to|at|of|and|:) (\(\w+\) )?(\w+ly )?(<build>|<test>)\w*.{0,160}(<model>|predict|prognostic) & <we>|the (aim|objective|purpose)
        heading:objective|aim|purpose & (to|and) (\w+ly )?(<build>|<test>) & <model>|predict
        (we|(this|present|current) (\w+ )?(study|paper|work))\b.{0,160}(?<![a-z])(<build>|<test>)\w* ... (<model>|predict|prognostic) & !heading:method|result|conclusion|finding & !we believe|can be used
        <we> & (development|derivation|validation) (and|of)|external validation & <model>|valid & part:introduction
        (<aim>|<we>) ... (determine|investigate|examine|explore) ... (accuracy|performance|predictive|prognostic (value|abilit)|whether) & <model>|predict
5a:
  rank: 2
  needs:
    - what: the source of each data set, such as a cohort, trial, registry or routine records
      within: [methods, abstract, supplement]
      any: |
        (retro|pro)spective|cross-sectional|case-control|observational|cohort (study|design)|(secondary|post[ -]hoc) analys & <we> & study|cohort|analys|review|collect|enrol|recruit & !ethic|consent|approv
        (data|<people>) ... (obtained|extracted|collected|retrieved|drawn|derived|taken|came|identified|recruited|selected) ... (from|in|through|using) ... <source> & !ethic|<training_set>|<test_set>
        (used|using|included|analy[sz]ed|from|part of) ... <source> & data\b|<people> & !<training_set>|<test_set>|ethic
        (data|information) ... (obtained|extracted|collected|taken|retrieved) from ... (records|notes|reports|charts|portal|repository|public|<setting>)
        (retro|pro)spective(ly)?|case-control|cross-sectional & <people> & enrol|recruit|review|collect|includ|study
        (data were|<people> were \w+) (collected )?(from|at) & <people> & <setting>|<source>
        (retro|pro)spective(ly)?,? ([\w-]+,? ){0,3}(study|cohort|analysis|review|trial)|(case-control|cross-sectional|cohort) (study|design|analysis) & !ethic|previous|consent
        data (\S+ ){0,5}(obtained|extracted|downloaded|drawn|retrieved) from & database|data ?set|public|portal|study|trial
        (extracted|obtained|used|analy[sz]ed) (\w+ )?data from & database|data ?set|study|trial|<source>
5b:
  rank: 2
  needs:
    - what: the dates on which data collection began and ended
      within: [methods, abstract, results, supplement]
      any: |
        <period> & <people>|data|study|cohort|recruit|enrol|admitted|collect|conducted|invit|screen|sampl & !grant|guideline
        (began|started|commenced|opened) ... <year> ... (ended|closed|finished|completed|until) ... <year> & enrol|recruit|accrual|collect|study
6a:
  rank: 2
  needs:
    - what: the type of care and the number of centres
      within: [methods, abstract, supplement]
      any: |
        (single|multi)-? ?(cent(er|re)|site|institution)
        <small> ([\w-]+,? ){0,4}(cent(er|re)s|hospitals|institutions|clinics|practices|icus)\b|<small> (study |clinical |participating )?sites
        (at|in|from|to|of) (\S+ ){0,8}(hospitals?|clinics?|cent(er|re)|institute|general practi|primary care|emergency department)\b & <people>|conducted|performed|study|data & !ethic|review board|approv|criteria|defined|mortality|death|died|discharge|stay|transfer
        population-based|population regist|nationwide|general population|community-(based|dwelling)|mimic-? ?i
        screening (program|trial|arm|round)|invited ... screening|all (men|women|males|females|residents|inhabitants) living in
    - what: where the centres are
      within: [methods, abstract, title, supplement]
      any: |
        <place> & <setting>|<centres>|<source>|cent(er|re) & !<supplier>|ethic|review board|@|department of
        <place> & <people>|study|population & !<supplier>
        ethic|review board & <place>
6b:
  rank: 2
  needs:
    - what: the eligibility criteria
      within: [methods, results, supplement, abstract]
      any: |
        (inclusion|exclusion|eligibility|selection|entry) criteri(a|on)( for [^:]{0,60}?)?,? ?(were|was|are|includ|:|compris|consist|as follows)|following (\w+ )?(inclusion|exclusion|eligibility) criteria
        (we (only )?(included|enrolled|recruited)|eligible) ... <people> & if\b|who\b|aged|older|with\b|years
        (<people>|those)\b.*(were|was|are) (\w+ )?(eligible|included|enrolled|recruited|invited|selected) & if\b|who\b|aged|older|with\b|years|born|undergoing
        <people>|those & (were|was) excluded|we excluded & if\b|who\b|aged|younger|with\b|without
        (inclusion|exclusion|eligibility) criteria ... (were|included)\b
        all (the )?<people> (were|had) ... (aged|years|older|diagnos)
        <people> (aged|born|older than|over) ... \d & cohort|study|sample|population
6c:
  rank: 3
  expected_if: [prognostic]
  needs:
    - what: the treatments that participants received, and how the analysis dealt with them
      within: [methods, results, supplement]
      any: |
        <people> ... (received|were treated with|were given|were prescribed) ... (<treatment>|mg\b|standard) & !exclu|inclusion|eligib|consent
        (treatment|therapeutic) (regimens?|modalit|details|information|strateg|types?|received|variables) & includ|such as|\(|categori|classif|: & surg|chemo|radio|drug|medication|therapy & !exclu|not contain
        (randomi[sz]ed|assigned) to (receive )?\S* ... (mg\b|placebo|<treatment>)
        (treatment|therapy) ... (as a (\w+ )?(predictor|covariate)|was (ignored|modelled|adjusted for|accounted for))
"7":
  rank: 3
  needs:
    - what: how the data were cleaned, prepared and checked
      within: [methods, supplement]
      any: |
        (data|values|records|variables|features|images|text|reports) ... (was|were) (\w+ )?(cleaned|pre-?processed|harmoni[sz]ed|de-?duplicated|normali[sz]ed|standardi[sz]ed|winsori[sz]ed|mapped|tokeni[sz]ed|(double-|cross-)?checked(?! whether)|verified)
        pre-?process|data (cleaning|cleansing|curation|harmoni[sz]ation|quality (check|control|assess))|quality (control|check) & (was|were|we|using)\b|includ|involv|consist|compris
        outliers?|implausible|out-of-range|duplicate (\w+ )?(records|entries|<people>)|duplicates|erroneous & remov|exclud|set to|replac|check|truncat|correct|discard|treated
        natural language processing|text[ -]mining|one-hot|min-?max|z-?score (normali|standardi|transform) & us(ed|ing)|appli|extract|encod|scal
8a:
  rank: 1
  needs:
    - what: a definition of the outcome
      within: [methods, abstract, supplement]
      any: |
        (?<!of )<outcome>( of interest| measure| variable)?,? (\S+ ){0,6}(was|were|is) defined|defined (the |our )?(\w+ )?<outcome> & !sample size
        (primary|main|study|predicted|target|the|our) (\w+ ){0,2}<outcome>( \w+){0,5},? (was|were|is|included)\b & !missing|blind|exclu|sample size|(was|were) (compared|analy|report|present|summari|evaluat)
        (as|was) (the|our) (primary |main |study )?<outcome>|as (primary|main) <outcome>|dependent variable was
        (survival|os\b|mortality|death|recurrence|readmission) ... (defined|calculated|measured) (as|from)
        heading:outcome|end ?point|reference standard|follow-up & defined|definition|we predicted|confirmed|diagnosed
        (reference|gold) standard & was|were|as the
        (cases?|diagnos[ie]s|cancers?|disease|<people>) ... (confirmed|verified|established|ascertained|diagnosed) (by|on|with|through|according|based|using) & criteria|guideline|patholog|histolog|biops|culture|registry|imaging & !exclu|prognostic
        (for|with) the <outcome> of|<outcome> \(.{0,60}\) (was|were)|(predict|model)\w* the (binary )?<outcome>
        (<event>|<outcome>) (was|were) (ascertained|obtained|determined|identified) (from|by|through|using)
        (<people>|cases|controls) (was|were) (diagnosed|classified|defined) (following|according|as|using|based) & criteria|guideline|standard
        predict\w* (the )?(patient )?(in-hospital|icu|all-cause|\d+-(day|month|year)) (mortality|death) & part:methods
    - what: the time horizon of the prediction
      only_if: prognostic
      within: [methods, abstract, title]
      any: |
        <outcome>|predict|defined & <horizon> & <outcome>|<event>|survival|os\b|risk & !exclu|sample size
        (survival|os\b|mortality|risk) & <horizon>|until (\S+ ){0,3}death & !exclu
8b:
  rank: 3
  only_if: [not predicts_any_death]
  expected_if: [judged_outcome or death_has_a_cause]
  needs:
    - what: the qualifications of those who judged the outcome
      within: [methods, supplement]
      any: |
        <expert> & <qualified> & <outcome>|adjudicat|diagnos|reference standard|biops|histolog|specimen|slides|(colon|end)oscop & !predictors|segment
        <outcome>|events|diagnos|biops|specimens & (adjudicated|reviewed|confirmed|determined|evaluated|assessed|made) ... by ... <expert>
8c:
  rank: 3
  expected_if: [not predicts_any_death]
  needs:
    - what: whether those who assessed the outcome were blind to the predictors
      within: [methods, supplement]
      any: |
        blind|masked|unaware|without (any )?knowledge|no access to & <outcome> (assess|adjudic|ascertain)|adjudicat|(<outcome>|diagnos[ie]s|events|reference standard) (was|were)|(assess|determin|ascertain|judg)\w+ (of )?(the )?<outcome>|pathologist & !double-blind|placebo|((blind|masked)\w* to|(unaware|knowledge) of) (the |all )?(\w+ )?(<outcome>|biopsy|diagnos)
        (blind|masked|unaware)\w* (to|of) (the |all |any )?(\w+ )?(predictor|model|score|index test|(bio)?marker|risk (score|factor|estimate))
9a:
  rank: 2
  only_if: [develops]
  needs:
    - what: how the candidate predictors were chosen
      within: [methods, supplement, results, introduction]
      any: |
        <predictors> & (chosen|select|identif|consider|includ|candidate|based|drawn)\w* ... (literature|(previous|prior|earlier|published) (\w+ )?(stud|research|report|model|work|evidence)|clinical(ly)? (\w+ )?(relevan|experience|knowledge|expert|judge?ment|importan|plausib)|expert (opinion|consensus|panel|knowledge)|a priori|systematic review|availability|(routinely|readily) (available|collected)) & !part:results|introduction
        (based on|according to|informed by|following) (a |the |our )?(\w+ )?(literature|(previous|prior) (stud|research|work)|clinical (experience|knowledge|expertise)|expert) & <predictors> & !part:introduction
        (us(ed|ing)|includ|consider|entered|incorporat)\w* (all|every|the (entire|whole|full)) (the )?(available )?(<predictors>|(\w+ )?record|ehr) & !part:introduction|results & !significant|p ?<
        all (\w+ )?available (\w+ )?(<predictors>|data)|(entire|whole) (\S+ )?(ehr|record|chart) & <model>|predict|candidate & <we>|were|was
        candidate <predictors> & pre-?specified|pre-?selected|pre-?defined
        <predictors> & (previously|known to be|been) (shown|reported|found|identified|associated) & chose|select|includ|consider & !part:introduction|results
        pre-?specified|a priori & <model> (would|was to) include|<predictors> (were|was) & !threshold|analys[ie]s (was|were)|subgroup
9b:
  rank: 2
  needs:
    - what: the predictors, and how they were measured
      within: [methods, supplement]
      any: |
        <predictors>|data|information & collect|extract|recorded|obtained|measured|retrieved|includ|compris|following|contain|used to identify & (age|sex|gender|demographic\w*|laboratory|vital signs?|smoking)\b.*,.*, & !exclu|subgroup|imput
        (measured|assayed|determined|quantified|recorded) (by|using|with|on|in|at) & <predictors>|levels?|concentrations?|serum|plasma|blood|pressure & !<outcome>|performance|discriminat|importance|<auc>
        <predictors> ... (was|were) (defined|measured|recorded) & !importance
        (following|these) <predictors> & (age|sex|gender)\b & ,.*,
        (laboratory|clinical|demographic) (\w+ )?(<predictors>|data|information|tests?|results) & (was|were) (\w+ )?(collected|extracted|recorded|obtained|retrieved|measured)
    - what: when the predictors were measured
      within: [methods, supplement, abstract]
      any: |
        (at|on|upon|before|prior to|during|within|after) (the )?(time of |day of |first |initial )?(\S+ ){0,3}(admission|baseline|presentation|diagnosis|enrol|triage|arrival|surgery|biopsy|randomi[sz]ation|visit|index date|treatment|screening|colonoscopy|examination|prediction) & measur|collect|record|obtain|extract|taken|drawn|values?|<predictors>|questionnaire & !exclu|<outcome>|consent|surviv|death
        (baseline|pre-?(operative|treatment)|admission) (\w+ )?(<predictors>|data|values|measurements|blood) & measur|collect|record|obtain|extract|candidate & !compar
        (first|initial) (\d+ ?(h|hours?)|day)\b & measur|collect|record|obtain|extract|values?|<predictors>
        (blood|serum|plasma|samples?|specimens?|<predictors>|scores?|levels?|values?) ... (collected|drawn|taken|obtained|measured|determined|recorded|calculated) ... (within \S+ ?(h|hours?|days?|weeks?)\b|before|prior to|on the day|at the time|at (the )?(onset|entry))
        predictions? ... (made|generated) ... (at|every|before|after)|made predictions
        (at|on) (diagnosis|admission|baseline|presentation|enrol+ment) & age\b.*,.*,
9c:
  rank: 3
  expected_if: [judged_predictors]
  needs:
    - what: the qualifications of those who assessed the subjective predictors
      within: [methods, supplement]
      any: |
        <expert> & <qualified> & <predictors>|segment|delineat|images|scans|(grad|stag|scor)(ed|ing)|examination & assess|review|measur|interpret|read|perform|scor|grad|segment|delineat|rated & !<outcome>|adjudicat|(colon|end)oscop|select|chosen
        (grade|stage|score|status|findings) (was|were) (\w+ )?(assessed|graded|scored|determined|rated|assigned) ... <qualified> ... <expert>
        (clinical|physical|rectal) examination ... by ... <qualified> ... <expert>
"10":
  rank: 1
  needs:
    - what: how the sample size was arrived at, and why it is enough
      within: [methods, results, supplement]
      any: |
        sample[ -]size ... (was|were) (\w+ )?(calculated|estimated|determined|based|checked|justified|derived) & \d|riley|criteri & !no formal|not based
        (calculated|estimated|determined) (the |a |that )?(\w+ ){0,2}sample size & \d|riley|criteri
        events? per (\w+ ){0,2}(variable|predictor|parameter)|ep[vp]\b|pmsampsize|pmvalsampsize|riley & \d|sample[ -]size & !missing
        (minimum|required|at least|needed|necessary) & sample size|power of|% power & \d
        sample size|power (calculation|analysis) & (adequate|sufficient|enough) & \d
        (need|requir|minimum|at least)\w* ... \d+ (outcome )?events & validat|develop|sample|sufficient|adequate
"11":
  rank: 1
  needs:
    - what: how missing values were handled
      within: [methods, results, supplement, discussion]
      any: |
        imput(ed|ation)|chained equations|missforest|last observation carried & (was|were|we|used|using|by)\b & !genotyp
        complete[ -]cases?\b|listwise
        <missing> & exclu|remov|omit|dropp|discard|delet|replac|substitut|fill|(separate|own|additional) categor|indicator|handled|assumed|coded as|treated as & !(may|might|could) 
        (were|was|had) no missing|no (\w+ )?(data|values) were missing|data were complete
        exclu(ded|sion) & (unknown|insufficient|incomplete|lacking|unavailable) (\S+ ){0,3}(results?|data|information|values|records|for measurement) & !colonoscopy
12a:
  rank: 2
  only_if: [develops]
  needs:
    - what: which data were used to develop the model and which to evaluate it
      within: [methods, results, abstract, supplement]
      any: |
        <split>
        <training_set>|model development & <test_set>|external validation & used|served|formed|assigned|compris|constitut|divid|as the|employed|enrolled|included
        internal(ly)? validat|optimism|over-?fit & <resampling>
        <resampling> & validat|performance|discriminat|<auc> & !hyper-?param|lambda|tun(ed|ing)
        <model> ... (validated|tested|evaluated) (in|on|using|with) ... <test_set>
        (as|formed|constituted|comprised) the <test_set>|<test_set> (consisted|comprised|included)
12b:
  rank: 2
  only_if: [develops]
  needs:
    - what: the form in which predictors entered the model, such as linear, splines or categories
      within: [methods, results, supplement]
      any: |
        (cubic|restricted|natural|linear|penali[sz]ed|smoothing) splines?|fractional polynomial|non-?linear (term|relation|effect|association)|quadratic|functional form|(?<!-)linearity & <predictors>|<model>|knots|age\b|continuous|used & !shap\b
        (log|logarithmic(ally)?|box-cox|square[ -]root)[ -]?(\d+ )?transform|one-hot|dummy (variable|cod)|embeddings?\b
        <predictors>|age\b|values|levels & (was|were|we) (\w+ )?(dichotomi[sz]ed|categori[sz]ed|discreti[sz]ed|binari[sz]ed|standardi[sz]ed|normali[sz]ed|(re)?scaled|cent(e)?red|encoded|(converted|transformed|made) (in)?to (\w+ )?(categor|binary|dichot))
        (entered|treated|modell?ed|included|kept|analy[sz]ed|retained|coded|used|taken) (\S+ ){0,5}as (a )?(continuous|categorical|linear|binary|ordinal|dichotomous)
12c:
  rank: 1
  only_if: [develops]
  needs:
    - what: the type of model
      within: [methods, abstract, results, supplement]
      any: |
        <method> & <build>|used|using|perform|appli|employ|fit|based|conduct
    - what: the steps that led to the final model, including any selection or tuning
      within: [methods, results, supplement]
      any: |
        stepwise|(backward|forward) (\w+ )?(selection|elimination|step)|akaike|aic\b|lasso|recursive feature|boruta|best[ -]subset
        hyper-?parameter|tun(ed|ing)|grid[ -]search|early stopping|learning rate|regulari[sz]|penal(ty|i[sz])
        <predictors> ... (entered|included|selected|retained|added|incorporated|removed) & <model>|multivaria
        (full|base|final) model & includ|contain|consist|add
        <method> & all (\w+ )?<predictors>|ensembl|considering|functional form|trained
        functional form|martingale
        <predictors> ... (selected|screened|reduced) & by|using|with|to\b & regression|analysis|method
    - what: the method of internal validation
      within: [methods, results, abstract, supplement]
      any: |
        internal(ly)? validat|optimism|over-?fit & <resampling>
        <split>
        <resampling> & validat|correct|calibrat|<auc> & !hyper-?param|lambda|tun(ed|ing)|<interval>
        internal(ly)? validat & using|by|with|<test_set>
        <resampling> & validat
        <model> ... (validated|tested|evaluated) (in|on|using|with) ... <test_set>
12d:
  rank: 2
  only_if: [clusters]
  needs:
    - what: how differences between centres were handled or measured
      within: [methods, supplement, results]
      any: |
        internal-external|leave-one-(study|site|cent\w+|hospital|cluster|institution)
        random[ -](effect|intercept)|mixed[ -]effect|multi-?level|hierarchical (\w+ )?(model|regress)|frailty (term|model)|cluster(ing|ed|-robust)|generali[sz]ed estimating & cent(er|re)|hospital|site|stud(y|ies)|practice|countr|institution|cohort
        heterogeneity ... (between|across|among) (the )?<centres>
        each (hospital|site|cent(er|re)) as a separate|(separately (for|in|at|on)|stratified by|(for|in|at|within|on) each) (each )?(cent(er|re)|hospital|site|institution|country) & <model>|performance|<measure>|trained|analys
12e:
  rank: 1
  needs:
    - what: the measures and plots used to judge discrimination, calibration and clinical utility
      within: [methods, supplement, abstract]
      any: |
        <auc> & calibrat|brier|hosmer|decision[ -]curve & assess|evaluat|measur|quantif|calculat|us(ed|ing)|report
        <auc>|brier|calibration (slope|plot|curve) & assess|evaluat|measur|quantif|calculat|comput|us(ed|ing)|estimat|summari & !sample size|differences? in
        (?!predictive value\b)<measure> & assess|evaluat|measur|quantif|calculat|comput|us(ed|ing)|estimat|compar|examin|report|plot|determin|test|check & !sample size|power|cut-?off value
12f:
  rank: 2
  only_if: [updates]
  needs:
    - what: how the model was updated or recalibrated
      within: [methods, supplement]
      any: |
        <recalibration> & intercept|slope|baseline|logistic|platt|isotonic|coefficient|scaling|log-odds
        updat|revis|re-?estimat|refit & intercept|slope|coefficients|baseline hazard
12g:
  rank: 2
  only_if: [separate_data]
  expected_if: [evaluates]
  needs:
    - what: how the predictions were calculated for the evaluation data
      within: [methods, supplement, results]
      any: |
        (calculat|comput|obtain|generat|deriv)\w* & predict(ed|ions)|risks?\b|probabilit|scores?\b|total points & (original|published) (\w+ )?(coefficient|equation|formula|model|algorithm)|<test_set>|for each (patient|participant|individual)|(formula|equation|calculator) & !sample size|<auc>|calibration
        (original|published) (\w+ )?(coefficient|equation|formula) & us(ed|ing)|appli
        scores? (was|were) (calculated|computed) (using|from|based|according|as)|calculated (\w+ ){0,2}scores (using|from|according)
        <model>|coefficients|equation & appli(ed|cation) (\w+ )?(to|in|on) ... (<test_set>|external|our (cohort|data))
        application|calculator|saved model|frozen|locked & (assessed|evaluated|validated|tested|applied) & <test_set>
"13":
  rank: 1
  only_if: [rebalances]
  needs:
    - what: the method of rebalancing the classes
      within: [methods, supplement, results]
      any: |
        <rebalancing>
    - what: why the classes were rebalanced
      within: [methods, supplement, results]
      any: |
        (im|un)balance|minority class|rare (outcome|event)|skewed class|classes contribute equally & <rebalancing>|to (address|handle|correct|account|mitigate|overcome|deal|counter|reduce)|because|due to|given|owing
"14":
  rank: 2
  needs:
    - what: what was done to examine or improve fairness across sociodemographic groups
      within: [methods, supplement, results]
      any: |
        fairness|algorithmic bias|equali[sz]ed odds|demographic parity|equal opportunity|predictive parity & assess|evaluat|examin|compar|address|mitigat|audit|measur|check|investigat|test
        performance|discrimination|calibration|<auc>|error rates & (across|by|between|within|among|for|in) (\w+ ){0,3}(subgroups?|groups|strata)|separately|stratified by & <groups> & assess|evaluat|examin|compar|calculat|estimat|report & !performance status
        <auc>|performance|calibration|error|false-(negative|positive) & (between|across|for|in|by) (\w+ ){0,2}(men and women|women and men|males and females|sexes|sex and|(ethnic|racial) groups|race|ethnicity) & assess|evaluat|examin|compar|calculat|estimat & !performance status|standard error
        heading:fairness|equity|algorithmic bias & <groups>|subgroups & assess|evaluat|examin|compar|calculat|estimat|re-?weight|stratif
"15":
  rank: 2
  only_if: [develops]
  needs:
    - what: what the model returns, such as a probability or a class, and how any threshold was chosen
      within: [methods, results, supplement]
      any: |
        <model> (\w+ ){0,2}(outputs?|returns?|produces?|yields?|gives?|generates?|provides?) (an? |the )?(\S+ ){0,2}(probabilit|risk|score|class)|output (of the \w+ )?(was|is) ... (probabilit|risk|score|class)
        cut-? ?(off|point)|threshold & youden|chosen|selected|determined|optimal|maximi[sz]|pre-?specified|identified & risk|probabilit|<model> & !glasgow|continuous variable
        (divided|classified|stratified|categori[sz]ed|grouped) ... ((low|high)[ -].{0,30}risk|risk (group|categor)) & score|probabilit|points|predicted|cut|tertile|quartile|<model>
        <model>|points|formula|equation & (predict|estimat|calculat|obtain)(s|e|ed|ing)? (the|an?|each|individual) (\S+ ){0,3}(probabilit|absolute risk|risk of)|probabilit\w+ (\S+ ){0,8}(was|were|be) (calculated|estimated|obtained|computed) & !threshold prob
        (predicted|estimated) (probabilit|risk)\w* (of|greater|above|threshold|≥|>) & <model>|biops|threshold & !calibrat|observed
        nomogram|<model> & (predict|estimat|calculat)\w* (the )?(\S+ ){0,3}probabilit & !threshold prob|calibrat|observed
        (total|sum of( the| these)?) (points|scores?) & correspond|convert|indicat|read & probabilit|risk
"16":
  rank: 2
  only_if: [evaluates]
  needs:
    - what: how the evaluation data differ from the development data in setting, eligibility, outcome and predictors
      within: [methods, results, supplement]
      any: |
        (same|identical|similar|differ\w*) ... (eligibility|inclusion|exclusion|selection) (and \w+ )?criteria & validation|external|development|derivation|(both|two) (cohorts|data)
        <training_set>|original (study|cohort|population) & validation|external|evaluation|our (cohort|study) & differ|unlike|whereas|in contrast|same|identical & setting|eligib|criteria|definition|defined & !p ?[<=>]|significant
        <test_set> & (similar|same|identical|different) (\w+ )?(strategy|protocol|procedures?|recruitment|setting|definitions?|criteria)
"17":
  rank: 2
  needs:
    - what: the name of the committee that approved the study
      within: [methods, statements, front, supplement, discussion, results]
      allow: [denial]
      any: |
        ethic\w* (\w+ ){0,2}(committee|board|commission|authority)|review boards?|irbs?\b|committee (on|for) (\w+ ){0,3}(ethic|research|human) & approv|exempt|waive|granted|reviewed|permission & !(not|never) (\w+ )?(approved|obtained|sought)|no (\w+ ){0,3}approval was (sought|obtained)
        (ethic\w*|irb|board) (\w+ )?(approval|review) ... (not (required|needed|necessary)|waived)|(not require|exempt\w* from|no need for) (\w+ )?(ethic|irb|institutional) & because|as\b|since|public|de-?identified|anonym
    - what: informed consent, or its waiver
      within: [methods, statements, front, supplement, discussion, results]
      allow: [denial]
      any: |
        consent & obtain|justif|no (requirement|need)|absence of|gave|given|provid|sign(ed|ing)|waive|not (required|needed|necessary)|exempt|taken|opt-out|consented & !for publication|not (reported|recorded|described|stated)|criteria
18a:
  rank: 3
  needs:
    - what: the source of funding and the funders' role, or that there was none
      within: [statements, front, methods, discussion, abstract, supplement]
      allow: [denial]
      any: |
        (study|work|research|project|trial|article|paper) (\w+ ){0,3}(funded|supported|sponsored|financed) (\w+ ){0,3}(by|through|with) & !(evidence|findings?|results?|data|literature)\b
        (no|without|not receive) (\w+ ){0,6}(funding|financial support|grants?)\b|unfunded|(funding|financial support) ... (provided|received|came|from)|internal(ly)? fund
        heading:^(sources? of )?(funding|financial support|grant) & none|nil|not applicable|grant|fund|support|foundation|council|institut|ministry|universit|trust|program & !no role
        (funded|supported) (in part )?by ... (grant|foundation|council|institutes?|ministry|fellowship|award)
18b:
  rank: 3
  needs:
    - what: a statement of conflicts of interest for all authors
      within: [statements, front, discussion, methods, supplement]
      allow: [denial]
      any: |
        (conflicts?|duality) of interests?|(competing|conflicting) (\w+ )?interests? & (no|none|not|declares?d?|reports?|disclosed?|absence)\b & !not (\w+ )?(reported|stated|declared|disclosed)
        heading:conflict|competing|disclosure|declarations? of interest & none|no\b|nothing|not applicable|declare|report|receiv|employ|consult|patent|honorari|fees|stock|share & !funders?
        nothing to (disclose|declare)
18c:
  rank: 3
  needs:
    - what: where the study protocol can be read, or that there was none
      within: [statements, methods, front, abstract, supplement]
      allow: [denial]
      any: |
        (study|research|review|trial|our|the|a|full) protocol|analysis plan & (protocol|plan)s? (\S+ ){0,8}(available|published|accessible|found (at|in)|deposited|accessed)|published (study )?protocol & !approv|manufactur|according to|imaging|treatment protocol
        no (\w+ ){0,2}protocol (\w+ ){0,2}(prepared|written|published|exists|available|drawn)|protocol was not (prepared|written|published)|not (prepare|write|publish) a (\w+ )?protocol
18d:
  rank: 3
  needs:
    - what: the register and registration number, or that the study was not registered
      within: [statements, methods, abstract, front, discussion, supplement]
      allow: [denial]
      any: |
        regist|clinicaltrials|identifier & <registration_number>
        heading:registration & \d{4,}
        (study|analys[ie]s|protocol|it) (was|were|is|has) not (been )?(\w+ly )?(pre-?)?registered|not (pre-?)?register (the|this|our)
        (study|protocol) (was|is) (\w+ly )?(pre-?)?registered & \d{4,}
18e:
  rank: 3
  needs:
    - what: whether and how the data can be obtained
      within: [statements, front, methods, discussion, supplement]
      allow: [denial, future]
      any: |
        heading:data (\w+ )?(\w+ )?(availab|sharing|access)|availability of (the )?data & availab|accessib|be obtained|request|deposit|shared?\b|found (at|in)|https?:|within the|included in|no additional data|restrict
        (data(sets?| sets?)?) (\S+ ){0,14}(are|is|will be|can be|may be|cannot be|made) (not |freely |publicly |openly |made )*(available|shared|accessed|obtained|requested|downloaded) & request|author|repositor|https?:|www\.|publicly|openly|open access|supporting information|supplementa|privacy|zenodo|dryad|figshare
        all (relevant )?data ... (within|included in) (the|this) (\w+ )?(paper|article|manuscript)
18f:
  rank: 3
  needs:
    - what: whether and how the analysis code can be obtained
      within: [statements, methods, front, supplement, discussion, results]
      allow: [denial, future]
      any: |
        (code|scripts?|notebooks?|syntax)\b & <available> & (source|analy\w+|statistical|r|python|stata|sas|computer|our|all|the|and|custom) (code|scripts?|notebooks?|syntax)\b|^code\b & !website|documentation|icd|diagnos\w+ code|billing|postal|zip code|code of|procedure code|qr code|code status
        heading:code (\w+ )?(\w+ )?(availab|sharing) & code|scripts?|pipeline & availab|shar(e|ing)|request|https?:
        heading:code (\w+ )?(\w+ )?(availab|sharing) & code|software|github|script|pipeline|request & <available>
"19":
  rank: 3
  needs:
    - what: how patients and the public were involved, or that they were not
      within: [statements, methods, front, discussion, supplement]
      allow: [denial]
      any: |
        (patients?|public|carers?)( \S+){0,6} (were|was) (not |\w+ly )?(involved|consulted|engaged) (in|at|on|during|throughout) & design|conduct|research question|dissemination|planning|interpret|reporting|any (stage|aspect)|public
        (patient|public|lay|consumer) (\w+ )?(representatives?|partners?|advisory|advis[eo]rs|contributors|advocates|panel) & design|involv|contribut|review|advis|help|comment|consult
        (no|without) (\w+ )?(patient (and|or) public|patient|public) involvement
        heading:public involvement & patients?|public|none
20a:
  rank: 1
  needs:
    - what: the flow of participants, from those screened to those analysed
      within: [results, methods, caption, supplement]
      any: |
        (of|among|from) (the |these |a total of )?<count> .{0,200}<count> (\S+ ){0,4}(were |was )?(included|eligible|analy[sz]ed|enrolled|excluded|remained|met\b|fulfilled)
        (?<![\[(,.\d-])(?!<year>(,| were))<count> (\([\d.]+ ?%\) )?((\w+ ){0,2}<people> ([\w-]+ ){0,6})?(were |was )?(excluded|remained|screened|assessed for eligib|(met|meeting|fulfill\w+) the (\S+ )?criteria)|(exclud(ed|ing)|exclusion of|leaving) (a total of )?<count> & <people> & !\d (years|months|days) (\w+ )?were|<outcome>, 
        flow[ -]?(chart|diagram)|flow of|consort diagram & <people>|study|selection|inclusion|enrol|cohort & !analysis (pipeline|workflow)
        (after|following) (\w+ ){0,2}(exclu|screening|applying) & <count> (\S+ ){0,3}<people>
        (were|was) excluded & \(\d[\d,]* <people>\)|\(n ?= ?\d
        we excluded <count>
    - &events
      what: the number of participants with the outcome
      within: [results, abstract, methods, table]
      any: |
        <count> (\([\d.]+ ?%\) )?((out )?of (the |these )?[\d,]+ )?(?!for )([\w-]+ ){0,3}(\([\d.]+ ?%\) )?<had_outcome> & !exclu|per (variable|predictor|parameter)|at least \d|minimum|required|(auc|ratio)\b
        (mortality|deaths?|died|dead|non-?survivors?|incidence|prevalence|rates?|events?)\b([^.;]|\.\d){0,60}(n ?= ?\d|\d \([\d.]+ ?%\)|%,? \(?\d[\d,]*( ?/ ?| of )\d) & !exclu|heart rate|respiratory rate
        (occurred|found|detected|diagnosed|observed|confirmed|identified|present) in <count> & <people>|%
        <count> ([\w-]+ ){0,4}(cases|patients)\b.* <count> ([\w-]+ ){0,4}(controls|without|non-)
        part:abstract & <count> (\w+ )?\([\d.]+ ?%[^)]*\) (\w+ )?(had|were)\b & !male|men\b
        part:table & (dead|died|deaths?|mortality|non-?survivors?|cases|events|cancer)\W+(n\W+%?\W*)?\d+\)? & !\d\.\d+ \(
20b:
  rank: 2
  needs:
    - what: the characteristics of the participants
      within: [results, caption, table, methods, supplement]
      any: |
        (characteristics|demographics?|demographic data) & (table|tab\.) ?[a-z]?[\divx]+ & baseline|<people>|demographic|clinic|cohort|population & !operating|performance|test characteristics
        part:caption & (baseline|demographic|clinical|patient|participant) (\w+ ){0,3}(characteristics|data|features)|characteristics of & heading:^table
        (mean|median|average) (\(\w+\) )?age & \d\d & !exclu
        part:table & ^age\b & \d & !heading:ratio|regression|coefficient
        (baseline|demographic|clinical) (\w+ ){0,2}(characteristics|data|features) & (shown|summari[sz]ed|presented|listed|described|given|provided) in
20c:
  rank: 2
  only_if: [separate_data]
  expected_if: [evaluates]
  needs:
    - what: the distribution of predictors and outcome in the evaluation data beside that in the development data
      within: [results, caption, table, supplement]
      any: |
        characteristics|demographic|distribution|case[ -]mix & training|development|derivation|modell?ing|original & validation|test\b|testing|external & !operating|performance
        part:table & heading:training|development|derivation|modell?ing & heading:validation|test & ^(age|sex|gender|male|female)\b
"21":
  rank: 1
  needs:
    - what: the number of participants in each analysis
      within: [results, abstract, methods, table]
      any: |
        <training_set>|<test_set> & n ?= ?\d|<count> (\S+ ){0,2}<people>
        <count> (\S+ ){0,3}<people> & includ|analy[sz]|enrol|total|compris|consist|cohort|study & !exclu
    - *events
    - what: the number of events in the data used for evaluation
      only_if: develops and splits
      within: [results, abstract, methods, table]
      any: |
        <test_set>|both (groups|sets|cohorts) & <count> (\([\d.]+ ?%\) )?([\w-]+ ){0,3}(<had_outcome>|cases|controls|with and)|<event> ... (n ?= ?\d|\d \([\d.]+ ?%\)|\d/\d\d)|\d/\d\d & !<auc>
        <test_set> & <count> ([\w-]+ ){0,4}<people>.* <count> ([\w-]+ ){0,4}(controls|non-|without)
        part:table & heading:validation|test & ^(\S+ ){0,3}(<event>|<outcome>|status\b|non-?survivors?)[^\d]*\d+ ?\(\d & !<auc>|history|(smoking|marital|performance|mental|insurance) status
        part:table & heading:\(\+\)|true positive|events|deaths & heading:training|validation|test & \d+\s\d+(\s|$)
        <event> & (training|development|derivation) ... (validation|test) & \d ?% (and|vs)|respectively & <count> \(\d & !<auc>
"22":
  rank: 1
  only_if: [develops]
  needs:
    - what: the full model (every coefficient and the intercept or baseline risk, or its code), so that others can calculate a prediction
      within: [results, methods, table, caption, statements, supplement, abstract]
      any: |
        (logit|log ?\(|ln ?\(|score|probability|risk|predictor|index|lp|\bp\b|\by\b)[^=]{0,40}= ?[^=]{0,60}\d\.\d+\)? ?[*×x·(] ?\(?[a-z][^=]*[+-] ?\(?\d*\.\d+ & !<interval>
        part:table & ^\(?(intercept|constant|baseline (survival|hazard))\)?\W+\d*\.\d & !heading:calibration
        calculator|web[ -]?(based )?(app|tool)|online (tool|app)|shiny|(trained|final|fitted) model|model (weights|object|file) & https?:|www\.|github & !no longer
        (full|final|complete) (\w+ )?(model|equation|formula)|(regression|model) (equation|formula)|coefficients and (the )?(intercept|baseline) & (given|shown|provided|presented|available|listed|reported) in & equation|formula|intercept|coefficients
        part:caption & heading:^fig\S* ?\d+\W*(\S+ ){0,5}nomogram & nomogram & !heading:^.{0,80}(calibrat|roc\b|decision|curve|valid)
        nomogram & \(fig|in fig & predict|probabilit|estimat|risk & !calibrat|roc\b|decision|curve|valid
23a:
  rank: 1
  needs:
    - what: estimates of performance with confidence intervals
      within: [results, abstract, table, supplement]
      any: |
        <auc>|brier|calibration slope & <decimal> & <interval>|<range> & \d ?(-|to|,) ?0?\.?\d & !(odds|hazard) ratio
        <measure>|accuracy & <decimal> & <interval> & \d ?%? ?(-|to|,) ?0?\.?\d & !(odds|hazard) ratio
        heading:<auc>|performance|discriminat|accuracy & 0\.\d+ ?[(\[] ?0\.\d+ ?(-|to|,) ?[01]\.\d & !heading:ratio|regression|status
23b:
  rank: 2
  only_if: [clusters]
  expected_if: [examines_clusters]
  needs:
    - what: how performance varied between centres
      within: [results, abstract, supplement]
      any: |
        <auc>|calibration|performance & <decimal> & (across|between|among|by|each|per)[ -](the |held-out )?(\w+ )?(<centres>|cent(er|re)|hospital|site|study\b)|(hospital|site|cent(er|re)) [a-d1-4]\b|leave-one-\w+-out & !between (the )?(two |training|develop|deriv)\w* ?(and|cohorts)
        <auc>|calibration|performance & i\^?2\b|tau|prediction interval & \d
"24":
  rank: 2
  only_if: [updates]
  needs:
    - what: the updated model
      within: [results, table, supplement, methods]
      any: |
        updated|recalibrat|revised|platt|re-?estimated & intercept|coefficient|slope|equation|formula & \d\.\d|table
        (updated|recalibrated|revised) (\w+ )?(model|equation|coefficients) & (shown|given|presented|provided|reported|available) (in|at)
    - what: the performance of the updated model
      within: [results, abstract, supplement]
      any: |
        updat(ed|ing)|<recalibration> & <measure>|calibration|o/e|o:e & \d\.\d
"25":
  rank: 3
  needs:
    - what: an interpretation of the main results
      within: [discussion]
      any: |
        <we>|(the|these) (results|findings) & (show|demonstrat|found|suggest|indicat|reveal|develop|establish|construct|confirm|identif|validat|describ|built) & <model>|predict & !limitation|aim|objective|purpose
        <we>|(the|these) (results|findings) & show|demonstrat|found|suggest|indicat|reveal|confirm & !limitation
        <model> & good|well|accura|discriminat|outperform|better
        (was|were) found to be|findings?\b
    - what: how the results compare with earlier studies
      within: [discussion]
      allow: [others, denial]
      any: |
        (consistent|line|agreement|accordance|keeping|contrast|similar|comparable|compared|agrees?|concordant) (with|to) ... (stud(y|ies)|report|literature|finding|research|work|et al|previous|those of) & !our (model|study)$
        (previous|prior|earlier|other|published|existing|recent|several) (\w+ )?(stud(y|ies)|reports?|models?|work|research|scores?|literature)\b|(previously|been) (reported|shown|described)
        et al|and colleagues
        (found|reported|showed|shown|validated) & \[\d|\^\d|\(\d+\)|[a-z]\.\d
"26":
  rank: 2
  needs:
    - what: the study's limitations
      within: [discussion]
      allow: [denial, future]
      any: |
        (several|some|number of|few|following|important|certain|potential|\w+ main) (\w+ )?(limitations|weaknesses|shortcomings)|(study|work|analysis) (also )?(has|had) (\w+ )?limitations & <we>|there (are|were)|should be & !(their|previous|prior|existing|these) (\w+ )?(stud|model|score)|overcome
        heading:limitation|weakness & retrospective|single|small|bias|missing|generali[sz]|lack|only|limited
        (limitation|weakness|shortcoming|drawback|caveat)s?\b & <we>|the study|first|another|main|major|one\b & !no (\w+ )?limitation|(their|previous|prior|existing|these) (\w+ )?(stud|model|score)|overcome
        (study|analysis|work|findings|results) (is|was|are|were) (\w+ )?limited (by|to|in)
        heading:limitation|weakness & not\b|no\b|may\b
27a:
  rank: 3
  only_if: [develops]
  needs:
    - what: how to deal with poor or unavailable inputs when the model is in use
      within: [discussion]
      allow: [future, denial]
      any: |
        <missing>|unavailable|not available|poor[ -]quality|low[ -]quality|implausible & (if|when|where|whenever|in case)\b|at (deployment|implementation|the point of)|in (clinical )?practice & should|must|recommend|advise|can (still )?be|we suggest & <predictors>|values?|<model>|data & !future (stud|research)|bias|our (study|analysis|data)
27b:
  rank: 3
  only_if: [develops]
  needs:
    - what: whether users must enter inputs or operate the model, and what expertise they need
      within: [discussion, results, methods]
      allow: [future, denial]
      any: |
        <clinicians> (\S+ ){0,5}(enter|input|type in|key in)(s|ing|ting)?\b & <model>|<predictors>|tool|values|data|app|interface
        (requir|need)\w* (no|little|minimal|some|only|basic|specific|special\w*) (\w+ ){0,2}(training|expertise|user (input|interaction)|manual (data )?(entry|input))|(without|not (require|need)) (any |the need for )?(\w+ ){0,2}(expertise|special\w* training|manual (data )?(entry|input)|user (input|interaction)) & <model>|tool|<clinicians>|use\b & !develop|buil[dt]
27c:
  rank: 3
  needs:
    - what: the next steps for research
      within: [discussion]
      allow: [future, denial]
      any: |
        (future|further|additional|subsequent) ([\w-]+,? ){0,4}(stud|work|research|investigat|validation|trial|evaluation|efforts?) & need|should|requir|warrant|necessary|will|could|would|must|recommend|plan|may|might|essential|encourag
        (prospective|external|multi-?cent\w+|larger|independent|impact)\w* & validat|stud|trial|evaluat|cohort & (is|are|be) (\w+ )?(needed|required|warranted|necessary|essential)|should be|needs? (to|for)|remains? to|next step|we (plan|intend)|in (the )?future
        (<model>|tool|findings|results|it\b|conclusions?|performance) ... (should|needs? to|must|remains? to) be (\w+ )?(validated|tested|confirmed|evaluated|replicated|verified)|(requires?|needs?|warrants?|awaits?) (\w+ ){0,2}(validation|replication|confirmation)
        next (step|study)|once (it|the model) (has been|is) (\w+ )?validated|(we|our group) (are|is) (currently|now) (planning|conducting|validating)
        we (also )?(plan|intend|aim|hope|will) (to )?(\w+ ){0,3}(validat|evaluat|test|conduct|extend|collect|explor|investigat)
        (stud(y|ies)|research|work|validation|trials?) ([\w-]+ ){0,8}(is|are|will be) (\w+ )?(needed|required|warranted|necessary)
