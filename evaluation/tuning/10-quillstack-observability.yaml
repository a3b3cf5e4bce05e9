# Invented deal. Model-written and model-labelled.
name: Quillstack, log search
industry: Software
people:
  zoe:
    name: Zoe Park
    email: zoe@quillstack.example
    side: buyer
  arjun:
    name: Arjun Mehta
    email: arjun@quillstack.example
    side: buyer
  cal:
    name: Cal Whitford
    email: cal@quillstack.example
    side: buyer
  ravi:
    name: Ravi Nand
    email: ravi@tracelark.example
    side: seller
events:
- id: e1
  kind: slack
  at: 2026-06-02
  subject: Shared channel
  passages:
  - by: zoe
    text: hey, agent is installed on staging. helm chart was fine except the default memory limit, which is adorable
  - by: ravi
    text: Ha, noted. Bump it to 512 and you should be good. Seeing data?
  - by: zoe
    text: logs yes, metrics no. wait, metrics are there, i had the wrong namespace
  - by: arjun
    text: does it support champion/challenger tags? our ML folks label model deployments that way and want to filter
      on it
  - by: ravi
    text: Any label works as a filter. How's the error budget view looking?
  - by: arjun
    text: pretty. dark mode when
  - by: ravi
    text: Profile menu, bottom left.
- id: e2
  kind: meeting
  at: 2026-06-10
  subject: Trial review
  passages:
  - by: ravi
    text: Is Cal joining or should we start?
  - by: cal
    text: I'm here, I'm on mute, I was on mute. I'm walking the dog so, wind.
  - by: ravi
    text: All good. Zoe, what made you go looking in the first place?
  - by: zoe
    text: So in May checkout was down for four hours and three of those were just us, like, grepping, and we had
      to pay out credits to half our enterprise accounts. Anyway the query language is fine, it took me a day.
  - by: ravi
    text: Cal, anything from you?
  - by: cal
    text: Yeah, so, cards on the table. I've got two engineers who say they can stand up the same thing on open
      source in a quarter, and right now I'm more inclined to let them than to pay you. It's my call and my budget,
      and I haven't made up my mind that there's a dollar in it for this. Biscuit, leave it. Leave it. Sorry.
  - by: ravi
    text: Fair enough. Would it help to see what upkeep looks like?
  - by: cal
    text: Send whatever, I read things on planes.
  - by: arjun
    text: Quick one, is retention per index or global?
  - by: ravi
    text: Per index. Anywhere from a day to thirteen months.
  - by: arjun
    text: And the timestamps, can I force UTC? We've got people in five zones and every screenshot is an argument.
  - by: ravi
    text: There's a workspace setting, I'll drop the link in the channel.
- id: e3
  kind: slack
  at: 2026-06-12
  subject: Direct message
  passages:
  - by: zoe
    text: 'between us, i wrote a six page doc on why we should buy yours and i''m presenting it to cal''s staff
      meeting, i''m not letting this go


      i''ll also get you the in-house estimate so you know what to aim at'
  - by: ravi
    text: You're a star. Need anything from me?
  - by: zoe
    text: a diagram that isn't a png from 2019. and a medium t-shirt, arjun stole mine
- id: e4
  kind: slack
  at: 2026-06-15
  subject: Saved searches
  passages:
  - by: arjun
    text: is there a terraform resource for saved searches or do i have to click like an animal. also the alert
      preview shows yesterday's date when i pick last 24h, which is technically true but upsetting. we're at an
      offsite thursday, some kind of escape room, so if we stop replying assume we didn't make it out
- id: e5
  kind: email
  at: 2026-06-18
  subject: Staging noise
  passages:
  - by: arjun
    text: 'Ravi,


      Heads up that we are load testing tomorrow between two and four Pacific, so you will see about ten times the
      usual volume from staging. It is not an incident and nobody needs to be paged. One process kept restarting
      last night, but that turned out to be our own liveness probe. I also filed a small docs fix, as the example
      on the parsing page is missing a closing bracket.


      For the record, the shirt was on a chair and had no name on it.


      Arjun'
- id: e6
  kind: email
  at: 2026-06-18
  subject: 'Re: Staging noise'
  passages:
  - by: ravi
    text: Thanks for the warning. I have lifted the trial's ingest cap until Monday so nothing gets dropped, and
      the docs fix is merged. Two shirts are in the mail.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e2
      quote: It's my call and my budget, and I haven't made up my mind that there's a dollar in it for this.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: So in May checkout was down for four hours and three of those were just us, like, grepping, and we
        had to pay out credits to half our enterprise accounts.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e3
      quote: between us, i wrote a six page doc on why we should buy yours and i'm presenting it to cal's staff
        meeting, i'm not letting this go
    - event: e3
      quote: i'll also get you the in-house estimate so you know what to aim at
  meddpicc_competition:
    signal: red
    evidence:
    - event: e2
      quote: I've got two engineers who say they can stand up the same thing on open source in a quarter, and right
        now I'm more inclined to let them than to pay you.
