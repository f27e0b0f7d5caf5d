import { wordSet } from "./word-set";

/** Words that begin an object, so that what stands before them is a verb. */
export const opensObject = wordSet(`
  a all an another any anything both each every everyone everything fewer her him his how if it its less me more
  multiple my no only other our several some something the their them these this those whether why your
`);

export const isParticle = wordSet("up out down off away back over through around together");

export const isPreposition = wordSet(`
  about above across after against around as at before behind below between beyond by during for from in inside into
  like near of on onto outside over per since through to under until upon using versus via vs with within without
`);

export const isConjunction = wordSet("and or & + plus");

/** Words that begin a clause of its own, whose verb doesn't make the title an action. */
export const opensClause = wordSet(`
  because how if once so that unless what when whenever where whether which while who whom whose why
`);

export const isPronoun = wordSet("i we you they he she it there everyone anyone nobody everything nothing");

export const isModal = wordSet(`
  can can't cannot could couldn't may might must mustn't shall should shouldn't will won't would wouldn't
`);

export const isAuxiliary = wordSet(`
  are aren't didn't does doesn't don't has hasn't have haven't is isn't was wasn't were weren't
`);

export const isAdverb = wordSet(`
  also always automatically better completely conditionally consistently correctly dynamically explicitly finally
  first fully gracefully immediately instantly just lazily manually maybe never not now only optionally periodically
  permanently please programmatically properly quickly regularly safely securely silently still successfully
  systematically temporarily then thoroughly
`);

/** Short words of other languages in Latin script that English titles do not use. */
export const isForeign = wordSet(`
  af alla ao att au auf aux av avec bei ce com con da dan dans das de degli dei del della delle dem den der des di dla
  dos du e een ein eine einer el em est et ett för für het il im ist için ja la las le les los mit na naar nel nicht
  niet nieuw o och og para pas por pour sin sind sobre sont sul sur til uma una und une untuk van ve von voor w wat
  werden wir wird y z zijn zum zur
`);
