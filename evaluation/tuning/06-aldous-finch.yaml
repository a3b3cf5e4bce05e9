# Invented deal. Model-written and model-labelled.
name: Aldous Finch LLP, document review
industry: Legal services
people:
  camilla:
    name: Camilla Rhys
    email: camilla@aldousfinch.example
    side: buyer
  ben:
    name: Ben Sorkin
    email: ben@aldousfinch.example
    side: buyer
  nadia:
    name: Nadia Haddad
    email: nadia@brieflight.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-10-01
  subject: Trial accounts
  passages:
  - by: ben
    text: 'Nadia,


      Six trial accounts, please, for the names below. The matter we will load is a closed one, a dispute about
      a supply contract, so you will see folders called Redlines, Board Approval and Competitor Pricing. None of
      it is live. We expect the partners to decide on 20 October.


      Is there a way to turn off the welcome tour? It has greeted me four times.


      Ben'
- id: e2
  kind: email
  at: 2026-10-05
  subject: Upload stuck
  passages:
  - by: ben
    text: Nadia, one of the boxes has been saying processing since Friday. It is the one with the scanned diaries,
      some of which are sideways and one of which is, I think, a menu. Should I cancel and start again, or will
      that make two of everything? I am in a training session on anti-money-laundering until three, and will be
      glad of any excuse to look at my phone.
- id: e3
  kind: meeting
  at: 2026-10-09
  subject: Trial check-in
  passages:
  - by: nadia
    text: How's the week been?
  - by: ben
    text: Long. The lift's out and we're on the seventh floor. Um, the search is quick, people like the search.
  - by: camilla
    text: I'll be blunt, since I'm due in court. For us it comes down to whether the thing can run on our own servers,
      and yours can't, so on the one test that matters you fail.
  - by: nadia
    text: We do offer a dedicated cloud tenancy in London.
  - by: camilla
    text: Two of our bank clients forbid any cloud at all, dedicated or otherwise, so that won't meet the requirement.
      Ben, have you got my other glasses?
  - by: ben
    text: On your head. Sorry, Nadia. While she's going, can I ask about tags, can you nest them?
  - by: nadia
    text: Three levels deep. You right-click on the parent.
  - by: ben
    text: Oh, there. And the page numbering on export, it starts at zero, which, I mean, no judge has ever started
      at zero.
  - by: nadia
    text: That's a setting, I'll change the default for you.
  - by: ben
    text: Lovely. For what it's worth I do like it and I might mention that to a partner or two, but I'm a third-year,
      nobody's waiting for my opinion.
  - by: nadia
    text: I appreciate it. Do you want the shortcuts card?
  - by: ben
    text: Go on, yes.
- id: e4
  kind: slack
  at: 2026-10-12
  subject: Hosting question
  passages:
  - by: nadia
    text: Is there any plan for an installable edition? Asking for a law firm. Also, who owns the welcome tour?
      It reappears whenever their browser clears cookies, which is every night. I've put a screen recording in the
      bug tracker.
- id: e5
  kind: email
  at: 2026-10-21
  subject: Yesterday
  passages:
  - by: ben
    text: 'Nadia,


      You asked how it went. The partners'' meeting dropped the item, and there is now no date or forum for deciding
      on it at all. They spent most of the two hours on the office move, I am told, and on whether the new place
      should have a shower.


      Could you extend the trial logins to the end of the month so that I can take out my notes? I have about two
      hundred annotations and would hate to retype them. A spreadsheet would be fine. Thank you also for the shortcuts
      card, which is stuck to my monitor.


      Ben Sorkin

      Associate, Disputes


      Aldous Finch LLP is a limited liability partnership. The word partner refers to a member of the LLP. This
      email may be subject to legal privilege. We do not accept service of process by email.'
- id: e6
  kind: email
  at: 2026-10-22
  subject: 'Re: Yesterday'
  passages:
  - by: nadia
    text: Ben, the logins now run to the 31st. Choose Export, then Annotations, and tick the box for page references.
      If the file looks odd when you open it, send it to me and I will tidy it up.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: red
    evidence:
    - event: e3
      quote: For us it comes down to whether the thing can run on our own servers, and yours can't, so on the one
        test that matters you fail.
    - event: e3
      quote: Two of our bank clients forbid any cloud at all, dedicated or otherwise, so that won't meet the requirement.
  meddpicc_decision_process:
    signal: red
    evidence:
    - event: e5
      quote: The partners' meeting dropped the item, and there is now no date or forum for deciding on it at all.
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: yellow
    evidence:
    - event: e3
      quote: For what it's worth I do like it and I might mention that to a partner or two, but I'm a third-year,
        nobody's waiting for my opinion.
  meddpicc_competition: null
