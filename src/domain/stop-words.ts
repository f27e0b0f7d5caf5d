import { wordSet } from "./titles/word-set";

/**
 * Lower-case words that say nothing about what a text is about: English ones, with contractions split at the
 * apostrophe, and the commonest of German, French, Spanish and Portuguese.
 */
export const isStopWord = wordSet(`
a about above actually after again against all almost already also although always am among an and another any anymore
anyone anything anyway anywhere are aren around as at be because been before being below between both btw but by can
cannot cant could couldn d did didn do does doesn doesnt doing don dont down during e each eg either else enough etc even
ever every everyone everything everywhere for from g had has hasn have haven having he her here hey hi him his hmm how
however i id if ill im in instead into is isn it its itself ive just let lets ll m many may maybe me might more most much
must my neither never no nobody nor not nothing now of off ok okay on once one only onto or other others otherwise our
ours out over own per please pls quite rather re really s same shall she should shouldn since so some somebody someone
something somewhere still such sure t than thank thanks that thats the their them then there therefore these they this
those though through thus to too u under unless until up upon us ve very via vs was wasn we were weren what whatever
whats when whenever where whether which while who whole whom whose why will with within without won would wouldn yeah yes
yet you your

aber auch auf aus bei bitte das dass dem den der die ein eine einen für ich ist mit nicht nur oder sind und von werden wir wird zu
au avec ce dans de des du en est et je la le les ne nous pas pour que qui sont sur un une
al como con del el es las los para por se un una y com em não os um uma
`);
