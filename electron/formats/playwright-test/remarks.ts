/** What people are told about an exported test. The rest of this folder writes code, and is not translated. */

/** Why a step is not written, or only in part. */
export const GAPS = {
  readDate: 'Its date is only known during the run, and must be rewritten.',
  calendar: 'The date is picked in a calendar, which ShowOnce turns by reading its months.',
  slider: 'This slider has no field to fill, and ShowOnce moves it by watching its value.',
  insertion: 'It adds text in the middle of what the field holds.',
  removal: 'Dropdowns have no common way to say that an option is chosen.',
  eachRow: 'The test checks the list, and does not open its rows.',
  moreRows: 'The test checks the rows that show first, and does not go on to the others.',
};

export const NOTES = {
  changes: 'Each run of this test makes its change on the site, without asking.',
  unchecked: 'No check follows the change, so the test may pass although the site refused it. Add one to the flow.',
  uploads: 'The test looks for the files that it uploads in the folder where it is run.',
  headed: 'This site may turn hidden browsers away. Run the test with --headed.',
};
