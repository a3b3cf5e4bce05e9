# Invented deal. Model-written and model-labelled.
name: "Achebe Lyle LLP, dictation service"
industry: "Legal services"
people:
  nora: {name: Nora Lyle, email: nlyle@achebelyle.example, side: buyer}
  pete: {name: Pete Dumont, email: pdumont@achebelyle.example, side: buyer}
  yusuf: {name: Yusuf Demir, email: yusuf@clearscript.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-02-09
    subject: "Following up from the bar association show"
    passages:
      - {by: yusuf, text: "Hi Pete, good to meet you in Halifax, and congratulations on winning our booth's putting competition. The mug is in the mail. You asked to see the phone app, so would Thursday or Friday suit for half an hour?"}
      - {by: pete, text: "Friday. Nora Lyle may sit in if her discovery finishes early. I've never won anything before, so the mug means a lot.\n\nPete Dumont, Office Systems\nAchebe Lyle LLP, Personal Injury | Competition | Procurement Law\nPrivileged and confidential. No contract may be concluded by email without a partner's signature."}
  - id: e2
    kind: meeting
    at: 2026-02-13
    subject: "App walkthrough"
    passages:
      - {by: yusuf, text: "So you hold the button and talk. Nora, want to try? Anything at all."}
      - {by: nora, text: "Um. The plaintiff reports constant pain in the lower back, comma, and seeks damages of ninety thousand dollars, period. The court's decision is expected in April. New paragraph. Huh, look at that. It got the comma."}
      - {by: yusuf, text: "It'll do numbered paragraphs too."}
      - {by: nora, text: "That's a made-up plaintiff, by the way, before anybody reports me."}
      - {by: pete, text: "Does it work with the foot pedals? Marjorie has a pedal she's had since, I want to say, the nineties."}
      - {by: yusuf, text: "If it's USB, yes."}
      - {by: pete, text: "It is extremely not USB."}
      - {by: nora, text: "What happens if I cough? Or if I say, no, scratch that, because I say that about every third sentence."}
      - {by: yusuf, text: "It ignores the cough, and scratch that deletes back to the last pause. You can teach it names as well, so, clients, judges, street names."}
      - {by: nora, text: "Try Tatamagouche."}
      - {by: yusuf, text: "Tatamagouche. There. Oh. No, that's, it's put tomato goose."}
      - {by: pete, text: "Close, though."}
      - {by: yusuf, text: "You fix it once and it remembers."}
      - {by: yusuf, text: "Then we'll send her one. Is turnaround a big headache for you today?"}
      - {by: nora, text: "I'd rather just see the rest of it, if that's all right, I've only got till quarter past. I'll tell you what I care about, though. The audio stays in Canada, full stop, and it has to be as good in French as it is in English. Those two things are what we'd pick on, and the rest is upholstery."}
      - {by: yusuf, text: "Montreal data centre, and try it in French right now."}
      - {by: nora, text: "Veuillez agréer, Maître, mes salutations distinguées. Well. It even did the hat on the i."}
      - {by: yusuf, text: "How does the firm go about choosing something like this?"}
      - {by: pete, text: "It'd probably come up at a partners' lunch at some point, spring maybe, or they might want a couple of people to try it first, it's kind of different every time."}
      - {by: nora, text: "That's my other line. Nice to meet you. Pete, the boardroom clock is still wrong."}
      - {by: pete, text: "Yep. Yep, it's, I need the ladder."}
  - id: e3
    kind: note
    at: 2026-02-13
    subject: "To do"
    passages:
      - {by: yusuf, text: "Ship a pedal to the attention of Marjorie. Nora's name is on the door, so I'm guessing she holds the purse, but I didn't ask. Set up two trial logins with the bilingual dictionary turned on. Their boardroom has a bad echo, so suggest headsets next time."}
  - id: e4
    kind: email
    at: 2026-02-25
    subject: "Re: Logins"
    passages:
      - {by: pete, text: "Both logins work, thanks. The pedal came and Marjorie has put it in a drawer, which for her is a warm reception. I do like it, and I can mention it if the subject comes up, but I'm the guy who fixes the printers and I don't want to be seen pushing. One question: can the app be stopped from buzzing when a file is ready? It went off in chambers. We're closed tomorrow if the storm is as bad as they say."}
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
      - {event: e2, quote: "The audio stays in Canada, full stop, and it has to be as good in French as it is in English."}
      - {event: e2, quote: "Those two things are what we'd pick on, and the rest is upholstery."}
  meddpicc_decision_process:
    signal: yellow
    evidence:
      - {event: e2, quote: "It'd probably come up at a partners' lunch at some point, spring maybe, or they might want a couple of people to try it first, it's kind of different every time."}
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: yellow
    evidence:
      - {event: e4, quote: "I do like it, and I can mention it if the subject comes up, but I'm the guy who fixes the printers and I don't want to be seen pushing."}
  meddpicc_competition: null
