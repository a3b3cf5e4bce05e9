# Invented deal. Model-written and model-labelled.
name: Granite Peak Credit Union
industry: Credit union
people:
  sheryl:
    name: Sheryl Boone
    email: sheryl@granite-peak-credit-union.example
    side: buyer
  andre:
    name: Andre Whitfield
    email: andre@granite-peak-credit-union.example
    side: buyer
  max:
    name: Max Keller
    email: max@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-02-02
  subject: Contact center
  passages:
  - by: sheryl
    text: Max, thank you for the information. We have twenty-two agents in one room above the main branch, plus four who work from home on snow days. I'd like to bring Andre from IT to the call. Please avoid the first and the fifteenth of the month, as those are paydays and nobody here can leave their desk.
- id: e2
  kind: meeting
  at: 2026-02-10
  subject: Discovery
  passages:
  - by: max
    text: How are things on the phones?
  - by: sheryl
    text: Um, not good, members sit on hold so long they drive over and finish the call in the lobby, and some of them close their accounts while they're there. One in five hangs up before we answer, and I've promised the board one in twenty by December.
  - by: max
    text: Let me show you the callback option. They press one, keep their place and hang up.
  - by: andre
    text: Does that need new handsets, or is it all in the browser?
  - by: max
    text: All in the browser, with any headset.
  - by: andre
    text: Okay, 'cause we've got a closet full of headsets from some other thing, I don't even know what thing, they were here when I got here.
  - by: sheryl
    text: Can we keep our greeting? It's our founder's granddaughter.
  - by: max
    text: You can upload any recording.
  - by: andre
    text: For me it lives or dies on whether it pops the member's record from our core, and it's got to have a clean SOC 2.
- id: e3
  kind: note
  at: 2026-02-11
  subject: After discovery
  passages:
  - by: max
    text: Good call. Sheryl is a VP, so I have put her down as the signer for now. Need to confirm which version of the core they are on, and find a reference from a credit union of about the same size, ideally one that also gets snow.
- id: e4
  kind: email
  at: 2026-02-19
  subject: Internal update
  passages:
  - by: sheryl
    text: Max, I spent my whole one-on-one with our CEO making the argument for you, and I told him he can hold me responsible if it flops. The purse strings are his, not mine, and he wants to sleep on it. The agents loved the little practice mode. One of them has been calling herself all afternoon.
- id: e5
  kind: email
  at: 2026-03-02
  subject: Vendor management
  passages:
  - by: andre
    text: Max, Every new vendor goes through our due diligence packet, then outside counsel, then the CEO's signature, and that runs four weeks. I've attached our network diagram with the addresses blanked out. The branch in Silverton is on a microwave link that goes down when there's ice on the dish, which is just something to know about us.
  - by: max
    text: Thanks, Andre. The diagram is very clear, and I've passed it to our engineer.
  - by: andre
    text: If your engineer wants to call me, mornings are better, because in the afternoons I'm driving around replacing the receipt printers one branch at a time and there's no signal on the pass.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: One in five hangs up before we answer, and I've promised the board one in twenty by December.
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e4
      quote: The purse strings are his, not mine, and he wants to sleep on it.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: For me it lives or dies on whether it pops the member's record from our core, and it's got to have a clean SOC 2.
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e5
      quote: Every new vendor goes through our due diligence packet, then outside counsel, then the CEO's signature, and that runs four weeks.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Um, not good, members sit on hold so long they drive over and finish the call in the lobby, and some of them close their accounts while they're there.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e4
      quote: I spent my whole one-on-one with our CEO making the argument for you, and I told him he can hold me responsible if it flops.
  meddpicc_competition: null
