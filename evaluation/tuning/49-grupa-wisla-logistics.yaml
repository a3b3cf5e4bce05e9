# Invented deal. Model-written and model-labelled.
name: Grupa Wisla Logistics
industry: Road haulage
people:
  marek:
    name: Marek Zielinski
    email: marek@grupa-wisla-logistics.example
    side: buyer
  kasia:
    name: Kasia Nowak
    email: kasia@grupa-wisla-logistics.example
    side: buyer
  fiona:
    name: Fiona Marr
    email: fiona@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-09-07
  subject: Fuel card and telematics
  passages:
  - by: marek
    text: Okay, I have half hour, after I must go to the workshop, one driver has met a deer.
  - by: fiona
    text: Is he all right?
  - by: marek
    text: Driver yes, deer no. Show me.
  - by: fiona
    text: This is every fill-up matched against where the truck actually was. Red means that they don't agree.
  - by: marek
    text: Diesel is disappearing, this I know, we buy more than the trucks can physically burn and it is killing our margin.
  - by: fiona
    text: Have you sized it?
  - by: marek
    text: We counted it is 40,000 litres per year, and I want it to zero.
  - by: kasia
    text: The report can come by mail automatically? On Monday, before seven?
  - by: fiona
    text: Any time you like, as a spreadsheet or a PDF.
  - by: kasia
    text: And for the Ukrainian drivers there is their language?
  - by: fiona
    text: Ukrainian, Polish, Romanian and about ten others.
  - by: marek
    text: Good. Kasia will give you the list of trucks. Don't count the two old ones behind the wash, they are only for parts.
- id: e2
  kind: email
  at: 2026-09-15
  subject: Vehicle list
  passages:
  - by: kasia
    text: Hello Fiona, in attachment 128 vehicles with registration and year. Trailers are on the second tab. Regarding the agreement, it needs signatures of two board members and before this our external lawyer reads the Polish version, he needs always five working days. Nothing more is required from our side. Please write the company name with the full ending, otherwise accounting sends everything back. We have a new coffee machine so you are invited.
- id: e3
  kind: email
  at: 2026-09-29
  subject: Correction of numbers
  passages:
  - by: marek
    text: Fiona, one thing. Forget the 40,000 litres, it was an error in Excel, and now we have no number at all and no way to calculate it. Theft is still there, last week we caught two drivers with canisters and I had to fire them in the middle of season. The truck from the deer is repaired. Send me again the link to the map, I have lost it.
  - by: fiona
    text: Here's the link. For what it's worth, fleets of your size generally recover about three percent of their fuel spend with us. The password is the one you chose during our call.
- id: e4
  kind: note
  at: 2026-09-30
  subject: Admin
  passages:
  - by: fiona
    text: Ordered the Polish translation, due on Friday. Twelve of the trucks are too old for the plug-in unit and will need the wired one, so the installer has to allow an extra day. Flights to Katowice are cheaper than to Krakow and it's about the same drive. Kasia's name day is in November, put it in the calendar.
- id: e5
  kind: email
  at: 2026-10-02
  subject: Parking
  passages:
  - by: kasia
    text: Fiona, when somebody comes from you, please don't park by the blue container, because there the trucks are turning and last year one salesman of tyres lost a mirror. Better is the place under the tree, next to the smoking shelter.
labels:
  meddpicc_metrics:
    signal: red
    evidence:
    - event: e1
      quote: We counted it is 40,000 litres per year, and I want it to zero.
    - event: e3
      quote: Forget the 40,000 litres, it was an error in Excel, and now we have no number at all and no way to calculate it.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e2
      quote: Regarding the agreement, it needs signatures of two board members and before this our external lawyer reads the Polish version, he needs always five working days.
    - event: e2
      quote: Nothing more is required from our side.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: Diesel is disappearing, this I know, we buy more than the trucks can physically burn and it is killing our margin.
    - event: e3
      quote: Theft is still there, last week we caught two drivers with canisters and I had to fire them in the middle of season.
  meddpicc_champion: null
  meddpicc_competition: null
