/**
 * How a designer might reword the saved pages. These were written from the pages' own labels, and nothing here is
 * shared with the healer or copied to it. Each pair is tried on a label as whole words, in any case.
 */

function pairs(text: string): [RegExp, string][] {
  return text.split(/;\s*/).map((pair) => {
    const [from = '', to = ''] = pair.split(' > ');
    return [new RegExp(`(?<![\\w-])${from}(?![\\w-])`, 'i'), to];
  });
}

export const SAME_MEANING =
  pairs(`^search$ > Search this site; ^search$ > Find; sign in > Log in; log in > Sign in; login > Sign in;
  sign out > Log out; log out > Sign out; ^save$ > Save changes; ^new(?! password) > Create; ^create > Add; ^add(?= \\w) > Add a;
  delete > Remove; remove > Delete; ^update(?= ) > Save; ^edit this page$ > Edit page; ^edit$ > Modify; settings > Preferences;
  ^profile$ > Your profile; update profile > Update your profile; e-mail > Email; email address > Email; ^email$ > Email address;
  username > User name; ^password$ > Your password; real name > Full name; full name > Name; ^register > Sign up;
  forgot password > Forgot your password; remember me > Keep me signed in; ^next$ > Next page; previous > Prev; ^help$ > Get help;
  ^admin$ > Administration; site administration > Site admin; organization > Organisation; organizations > Organisations;
  repository > Repo; repositories > Repos; ^website$ > Web site; ^quantity$ > Qty; ^notes$ > Comments; ^customer$ > Customer name;
  ^customer$ > Client; ^city$ > Town; ^status$ > State; ^price$ > Cost; licenses > Licences; recent changes > Latest changes;
  back to top > Go to top; sitemap > Site map; old revisions > Earlier revisions; show page > View page; ^reset$ > Reset form;
  ^preview$ > Show preview; ^upload$ > Upload file; choose > Select; ^enable > Turn on; ^orders$ > View orders;
  place order > Place the order; ^location$ > Your location; biography > Bio; applications > Apps; confirm new > Repeat new;
  ^description$ > Enter a description; ^title$ > Enter a title; ^explore$ > Browse; pull requests > Pull-requests;
  ^product$ > Product name; delivery date > Date of delivery; ^country$ > Select a country; ^total$ > Order total; ^cancel$ > Never mind`);

export const OTHER_MEANING =
  pairs(`^save$ > Save as; ^save$ > Save and close; ^save$ > Save template; ^delete$ > Delete all; delete > Restore;
  remove > Keep; ^edit > Delete; ^new > Old; create > Import; ^add > Remove; update > Revert; enable > Disable; disable > Enable;
  sign in > Sign up; log in > Log out; sign out > Sign out everywhere; log out > Switch user; ^search$ > Save search; ^search$ > Clear search;
  ^name$ > Last name; ^name$ > Display name; ^password$ > New password; current > Previous; ^email$ > Backup email;
  email address > Postal address; username > Manager’s username; ^next$ > Last; previous > First; public > Private; private > Public;
  import > Export; export > Import; upload > Download; ^issues$ > Closed issues; ^orders$ > Cancelled orders; place order > Cancel order;
  ^star$ > Unstar; unwatch > Watch; delivery date > Invoice date; ^price$ > Unit price; ^total$ > Subtotal; ^total$ > Total tax;
  ^customer$ > Customer number; ^city$ > City of birth; ^status$ > Payment status; ^quantity$ > Minimum quantity; ^cancel$ > Cancel account;
  ^settings$ > Reset settings; ^title$ > Job title; ^description$ > Internal description; ^country$ > Country code; most > Least`);

/** For labels that no pair fits. `$&` is the label. */
export const RESTYLINGS = ['$& →', '» $&', '$&…'];
export const QUALIFIERS = ['Archived $&', '$& history', '$& 2', 'Undo $&', 'Shared $&', '$& report', 'Hide $&'];
