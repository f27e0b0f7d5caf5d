import { wordSet } from "./word-set";

export const isArticle = wordSet("the a an");

/** Words that begin an object, so that what stands before them is a verb. */
export const opensObject = wordSet(`the a an all any each every some both this these those my our your their its his her
  it them me him everything anything something everyone another multiple several more less fewer other only no whether
  how why if`);

export const isParticle = wordSet("up out down off away back over through around together");

export const isPreposition = wordSet(`of for to in on at by with without from into onto as via per after before during
  across between against under over within about through until upon around behind beyond inside outside using vs versus
  like near above below since`);

export const isConjunction = wordSet("and or & plus");

/** Words that begin a clause of its own, whose verb says nothing about the title's head. */
export const opensClause = wordSet(`that which who whom whose what when whenever where why how if whether unless while
  because so once`);

export const isPronoun = wordSet("i we you they he she it there everyone anyone nobody everything nothing");

export const isModal = wordSet(`can cannot can't could couldn't should shouldn't must mustn't shall will won't would
  wouldn't may might`);

export const isAuxiliary = wordSet(`is isn't are aren't was wasn't were weren't has hasn't have haven't does doesn't
  don't didn't`);

export const isAdverb = wordSet(`please also just always never only first then now finally automatically manually
  properly correctly fully gracefully safely securely quickly dynamically lazily periodically successfully better maybe
  immediately consistently silently explicitly completely not still`);

/** Short words of other languages in Latin script that English titles do not use. */
export const isForeign = wordSet(`de des du la le les et pour avec sur dans une au aux der das und für von mit zum zur
  im ist ein eine einer nicht auf bei dem den wir el los las del y para por con una di il della dei degli delle e da
  dos em com uma het een van voor naar niet och för av att og af til ett na dla ve için dan untuk`);
