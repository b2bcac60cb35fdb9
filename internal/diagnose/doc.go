// Package diagnose explains a program's wrong answers by fitting the rules to them.
//
// An explanation is a few faults of the catalogue under which the game gives
// every output seen. A wrong diagnosis is worse than none, so an explanation
// must then predict outputs that it has not seen. One that fails is at most a hint.
//
// Take a program that compares squares by their number, so that 16 and inner 16
// block each other.
//
//  1. Explain runs it on the suite's first 24 inputs, and a few answers are too low.
//  2. fit tries each fault alone. Under collide-by-number the game gives all 24
//     outputs. Had no single fault done so, search would have tried sets of up to four.
//  3. rivals lists whatever else gives those outputs, and separatingInputs picks
//     inputs on which the rivals disagree. The program's answers rule them out.
//  4. trialInputs picks eight fresh inputs whose answers hinge on the fault, and the
//     simplest input that it gets wrong, 1 1 1 1 1 1 1 4 4 5. The program answers
//     each as predicted: that one with 120, where 123 is right.
//  5. furtherInputs aims at second faults that could be hiding behind the first.
//     None shows, so the diagnosis is collide-by-number.
//
// Had any prediction failed, Explain would have gone back to step 2 with the new outputs.
package diagnose
