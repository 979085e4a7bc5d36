import { framed, type SampleSite } from "./site.ts";

export const ROAD_WORKS = [
  ["Repaving", "Main Street from Chestnut Street to Maple Avenue", "4/5/2027", "4/23/2027", "Closed at night"],
  ["Water main", "School St between Elm St and Bridge St", "3/15/2027", "5/7/2027", "Closed"],
  ["New sidewalk", "Juniper Drive: Market St to Highland Ave", "5/3/2027", "6/11/2027", "One lane"],
  ["Gas main", "100-399 Canal Street", "3/22/2027", "4/30/2027", "No parking"],
  ["Bike lane", "River Rd from Quarry to Mt Pleasant", "6/1/2027", "7/16/2027", "One lane"],
  ["Drains", "Willow Ave (Foundry St to Church St)", "4/12/2027", "5/14/2027", "Closed"],
  ["Tree trimming", "Orchard Lane between Willow and Maple Avenues", "3/8/2027", "3/12/2027", "No parking"],
  [
    "Line painting",
    "Bridge St from River Rd to Market St, and from Church St to Highland Ave",
    "7/6/2027",
    "7/9/2027",
    "Closed at night",
  ],
].map(([work = "", location = "", starts = "", ends = "", traffic = ""], index) => ({
  work,
  job: `PW-27-${101 + index}`,
  location,
  starts,
  ends,
  traffic,
}));

/** Each job is a stretch of street, worded as its clerk saw fit. */
export const roadWorks: SampleSite = {
  name: "road-works",
  source: { address: ["location"], key: ["job"] },
  examples: ROAD_WORKS.slice(0, 3),
  page(): string {
    const rows = ROAD_WORKS.map((row) => `<tr><td>${Object.values(row).join("</td><td>")}</td></tr>`);
    const head = "<tr><th>Work</th><th>Job</th><th>Where</th><th>Starts</th><th>Ends</th><th>Traffic</th></tr>";
    return framed("Public Works: this year's road works", `<table>\n${head}\n${rows.join("\n")}\n</table>`);
  },
};
