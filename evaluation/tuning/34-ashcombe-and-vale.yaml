# Invented deal. Model-written and model-labelled.
name: Ashcombe and Vale
industry: Legal services
people:
  helen:
    name: Helen Marsh
    email: helen@ashcombe-and-vale.example
    side: buyer
  giles:
    name: Giles Thorne
    email: giles@ashcombe-and-vale.example
    side: buyer
  owen:
    name: Owen Price
    email: owen@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-09-01
  subject: Document search
  passages:
  - by: helen
    text: 'Dear Mr Price,


      Thank you for your letter. By way of background, we are a firm of some ninety fee earners, best known for competition law and for contract disputes, with offices in Leeds and Bristol. Our associates routinely redraft precedents that already exist because they cannot find them, and clients have begun refusing to pay for that time. I could offer you the afternoon of the ninth.


      Yours sincerely,

      Helen Marsh

      Head of Knowledge'
- id: e2
  kind: meeting
  at: 2026-09-09
  subject: Demonstration
  passages:
  - by: owen
    text: I've loaded some public judgments so that we have something to search. Give me any phrase.
  - by: giles
    text: Try, oh, economic duress. No, duress, with a u. There we are.
  - by: owen
    text: And on the left you can narrow by author or year.
  - by: giles
    text: Does it read scans? We've a cellar full of things from the eighties.
  - by: owen
    text: It does, although handwriting is hit and miss.
  - by: helen
    text: The one thing on which we shall not bend is that it must respect our ethical walls, matter by matter. After that we'll judge on how well it sits inside Outlook.
  - by: owen
    text: Both are standard. How would you go about deciding?
  - by: helen
    text: The IT committee can settle it by itself in October, I believe.
  - by: giles
    text: I must go, I'm afraid, I have a client at four and the lift is out. Very interesting. Do take a biscuit, they only get thrown away.
- id: e3
  kind: email
  at: 2026-09-18
  subject: A correction
  passages:
  - by: helen
    text: 'Dear Mr Price,


      I misinformed you last week. The IT committee merely recommends, on 14 October, and the matter then goes to a vote of the equity partners on 5 November. Our managing partner, Frances Adeyemi, has the last word on expenditure of this kind, though she has not yet been told of the proposal. Your umbrella has been found and is with the porter.


      Ashcombe and Vale does not accept service of proceedings by email. No agreement is concluded without the signature of a partner.'
- id: e4
  kind: email
  at: 2026-09-21
  subject: 'Re: A correction'
  passages:
  - by: owen
    text: Thank you for letting me know, and for rescuing the umbrella. I shall be in Leeds again on the thirtieth and will collect it then. In the meantime I enclose the list of supported file formats, which now includes the old word processor files that Mr Thorne mentioned on the stairs.
  - by: helen
    text: Received with thanks. The porter takes his lunch between one and two.
  - by: owen
    text: Then I shall aim for half past two. If the lift is still out of action I am perfectly happy to take the stairs, having been told by my doctor that I ought to do so more often. Please pass my regards to Mr Thorne and to your secretary.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e3
      quote: Our managing partner, Frances Adeyemi, has the last word on expenditure of this kind, though she has not yet been told of the proposal.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: The one thing on which we shall not bend is that it must respect our ethical walls, matter by matter.
    - event: e2
      quote: After that we'll judge on how well it sits inside Outlook.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e3
      quote: The IT committee merely recommends, on 14 October, and the matter then goes to a vote of the equity partners on 5 November.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: Our associates routinely redraft precedents that already exist because they cannot find them, and clients have begun refusing to pay for that time.
  meddpicc_champion: null
  meddpicc_competition: null
