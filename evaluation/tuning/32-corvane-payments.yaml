# Invented deal. Model-written and model-labelled.
name: Corvane Payments
industry: Fintech
people:
  priya:
    name: Priya Nair
    email: priya@corvane-payments.example
    side: buyer
  doug:
    name: Doug Ellery
    email: doug@corvane-payments.example
    side: buyer
  sam:
    name: Sam Whitlock
    email: sam@vendor.example
    side: seller
events:
- id: e1
  kind: slack
  at: 2026-06-08
  subject: Shared channel
  passages:
  - by: priya
    text: sandbox is up. getting a 403 on the audit endpoint, is that a scope thing
  - by: sam
    text: Yes, add audit:read and regenerate the token. Docs are out of date there, sorry.
  - by: priya
    text: works. also your metrics page renders blank in firefox, fine in chrome. not urgent
  - by: sam
    text: Filed. How did yesterday go?
  - by: priya
    text: took it to the architecture forum and argued for you for forty minutes, got both staff engineers to switch sides. i've written the internal proposal and my name's on it. then had a very bad burrito
- id: e2
  kind: meeting
  at: 2026-06-11
  subject: Review with engineering
  passages:
  - by: doug
    text: I'm Doug, Senior VP of Platform, I'm mostly here to listen. I've got a plumber coming, so if I vanish, that's why.
  - by: sam
    text: Understood. Doug, I assume this would come out of your budget?
  - by: doug
    text: You'd think so. I don't actually hold any spend since the reorg, it might be the CTO or it might be finance now, I'd have to ask.
  - by: priya
    text: Can we do rotation first? I want to see what the app sees mid-rotation.
  - by: sam
    text: Sure. Both credentials stay valid for a window that you set, and then the old one is revoked. Here's the log line.
  - by: priya
    text: Okay, nice. Because right now we've got database passwords sitting in forty repos, and the auditors wrote us up for it in April.
  - by: doug
    text: Is that window in seconds or minutes?
  - by: sam
    text: Seconds. The default is three hundred.
  - by: priya
    text: What it comes down to for us is rotation with zero downtime and a tamper-proof audit log, that's what we're grading on.
  - by: doug
    text: That's the doorbell. Carry on without me.
- id: e3
  kind: note
  at: 2026-06-11
  subject: Internal
  passages:
  - by: sam
    text: My estimate is that they save 2,000 engineering hours a year, though I haven't shown them that. Vaultline is usually in these accounts. Ask support about the Firefox bug before Priya asks again.
- id: e4
  kind: email
  at: 2026-06-17
  subject: Next bits
  passages:
  - by: priya
    text: Sam, Once we say go, it's a security questionnaire, then our counsel marks up your MSA, then a PO, and that reliably takes three weeks end to end. I've already opened the ticket with legal. Separately, could you send two more sandbox invites? One is for our intern, who starts Monday and doesn't have a laptop yet, so no rush on that one. I'm at a conference on Thursday and Friday but will be reading Slack during the dull talks.
  - by: sam
    text: Invites are out, and they expire after seven days, so shout if the laptop takes longer than that. The Firefox fix goes live tonight. If you get a free hour at the conference, our founder is speaking in the small room on Friday morning and would love an audience.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e2
      quote: I don't actually hold any spend since the reorg, it might be the CTO or it might be finance now, I'd have to ask.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: What it comes down to for us is rotation with zero downtime and a tamper-proof audit log, that's what we're grading on.
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e4
      quote: Once we say go, it's a security questionnaire, then our counsel marks up your MSA, then a PO, and that reliably takes three weeks end to end.
    - event: e4
      quote: I've already opened the ticket with legal.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Because right now we've got database passwords sitting in forty repos, and the auditors wrote us up for it in April.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e1
      quote: took it to the architecture forum and argued for you for forty minutes, got both staff engineers to switch sides.
    - event: e1
      quote: i've written the internal proposal and my name's on it.
  meddpicc_competition: null
