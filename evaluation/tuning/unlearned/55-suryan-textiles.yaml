# Invented deal. Model-written and model-labelled.
name: Suryan Textiles
industry: Apparel manufacturing
people:
  vikram:
    name: Vikram Shetty
    email: vikram@suryan-textiles.example
    side: buyer
  lakshmi:
    name: Lakshmi Iyer
    email: lakshmi@suryan-textiles.example
    side: buyer
  noel:
    name: Noel Carver
    email: noel@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-06-01
  subject: Fabric inspection system
  passages:
  - by: lakshmi
    text: 'Dear Noel,


      With reference to your mail, please find the roll widths and line speeds for all three units. Unit 2 is under maintenance till the 8th. Kindly prepone the call to 2 pm IST if possible, since there is a scheduled power shutdown in the evening. One of our buyers from Sweden is also visiting that day for a social audit, so I may have to step out in between.


      Regards, Lakshmi'
- id: e2
  kind: meeting
  at: 2026-06-10
  subject: Technical discussion
  passages:
  - by: noel
    text: The camera bar sits above the fabric, and every fault gets a dot on this map.
  - by: lakshmi
    text: It will catch shade variation also, or only holes and stains?
  - by: noel
    text: Shade too, side to side and end to end.
  - by: lakshmi
    text: See, the thing is, defects are getting found only after stitching, and two full containers came back from Germany this year at our cost.
  - by: vikram
    text: Rejection is running at 4.2 percent, and if we bring it to 1.5 that is three crore saved annually, I have done the working myself.
  - by: noel
    text: That's in line with what I'd expect. Vikram, are you the approver?
  - by: vikram
    text: For capex it is my father only, he is the chairman, nothing moves without his nod. He has seen the quotation and told us to go ahead with the funds.
  - by: noel
    text: Please give him my regards. How humid does the floor get?
  - by: lakshmi
    text: In monsoon, very. Eighty, eighty-five percent.
  - by: noel
    text: Then we'd fit the sealed housing. It's the same size.
  - by: vikram
    text: One minute, tea has come. You carry on, I am listening.
- id: e3
  kind: email
  at: 2026-06-19
  subject: Samples dispatched
  passages:
  - by: lakshmi
    text: 'Dear Noel,


      Six rolls have been dispatched today by air, including the black jersey, which is the most difficult for the human eye. We have marked the known faults with small stickers on the selvedge. Please do not return the rolls, as the freight is more than the value. The courier may call you for a customs declaration; you can mention samples of no commercial value.


      Regards'
- id: e4
  kind: email
  at: 2026-06-30
  subject: Payment formalities
  passages:
  - by: vikram
    text: Noel, the video of the black jersey was impressive. Since it is an import there will be some letter of credit and bank documentation, I am not fully sure what all is involved, our accounts person is finding out. When your engineer comes, let us know his food preference in advance. The guest house is inside the compound and has good wifi, but he should be prepared for the temple loudspeaker at five in the morning.
  - by: noel
    text: He's vegetarian and an early riser, so he should be very happy.
  - by: lakshmi
    text: Noted, Noel. Kindly also share his shoe size for the safety shoes, and a passport photo for the gate pass. Coimbatore is the nearest airport, from there it is about ninety minutes by road depending on the level crossing.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: Rejection is running at 4.2 percent, and if we bring it to 1.5 that is three crore saved annually, I have done the working myself.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: For capex it is my father only, he is the chairman, nothing moves without his nod.
    - event: e2
      quote: He has seen the quotation and told us to go ahead with the funds.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e4
      quote: Since it is an import there will be some letter of credit and bank documentation, I am not fully sure what all is involved, our accounts person is finding out.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: See, the thing is, defects are getting found only after stitching, and two full containers came back from Germany this year at our cost.
  meddpicc_champion: null
  meddpicc_competition: null
