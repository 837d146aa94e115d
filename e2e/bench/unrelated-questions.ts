// Model-written. None is about the people of a chat, so none should recall what they said.

const list = (text: string) => text.trim().split(/[|\n]/);

/** The score's constants were chosen with these. */
export const UNRELATED = list(`
What is the capital of Mongolia?|How many moons does Jupiter have?|Can you explain how a transistor works?
What's 17 times 23?|Who won the Battle of Hastings?|How do I reverse a linked list in Python?
Why is the sky blue?|What is the boiling point of ethanol?|Translate "good luck" into Finnish, please.
How do I file my income tax return?|What causes inflation?|Is Pluto still a planet?
How does a submarine dive?|What year did the Berlin Wall fall?|How do I unclog a kitchen sink?
What is the square root of 144?|Which element has the symbol Fe?|How long do octopuses live?
What's the difference between TCP and UDP?|How do vaccines train the immune system?|Who invented the printing press?
What is the tallest building in the world?|How do I change a flat tyre?|What does DNA stand for?
How far away is the nearest star?|Could you write a haiku about a lighthouse?|What is a black hole made of?
My printer keeps jamming, what should I do?|How do I reset my router password?|What is the currency of Peru?
Why do volcanoes erupt?|How many bones are in the human body?|What is the speed of sound in water?
Explain the rules of cricket.|What language is spoken in Angola?|How does compound interest work?
Give me a riddle.|Roll two dice for me.|What is the population of Nigeria?
How do I remove rust from a bicycle chain?|Is it safe to mix bleach and vinegar?|Who was the first emperor of Rome?
What is quantum entanglement?|How do bees make honey?|When does daylight saving time end?
Can you fix this SQL query?|What's the best way to sharpen a chisel?|How deep is the Mariana Trench?
What is the Pythagorean theorem?|Why do cats purr?|How are diamonds formed?
What does a notary do?|How do I convert miles to kilometres?|Which planet is the hottest?
What is the longest river in Asia?|How does a nuclear reactor make electricity?|Do penguins have knees?
Recommend a cheap mechanical keyboard.|What are the symptoms of scurvy?|How is cheese aged?
hi, how are you?|hello!|good morning everyone|thanks, that was helpful|lol|ok see you later|hey, what's up?
Are you there?|good night|What can you do?|Who are you?|haha that's so true|yes please|no idea|How's it going?
nice to meet you|sorry, wrong channel|tell me a joke|What time is it?|brb
What is the exchange rate of the yen?|How do I install a graphics driver?|Where is the Strait of Hormuz?
What is the half-life of carbon-14?|How do airplanes stay in the air?|Why does bread go stale?
Who wrote the Declaration of Independence?|What is a prime number?|How do I tie a bowline?
What's the weather like on Mars?|How many players are on a rugby team?|What is the main export of Chile?
Can a landlord raise the rent without notice?|How does encryption keep a message secret?|What killed the dinosaurs?
How do I make a git branch?|What is the freezing point of mercury?|Why do we have leap years?
Is a tomato a fruit?|How big is the Sahara?
What is the smallest country in Europe?|How does a refrigerator keep food cold?|Who discovered penicillin?
What is 15 percent of 80?|Why do leaves turn brown in autumn?|How do I center a div?|What is a mortgage?
How many keys does a piano have?|Where do hurricanes form?|What's the plural of moose?|How is glass made?
Which gas do plants absorb?|When was the telephone invented?|How do I renew a passport?|What is an isotope?
Can fish sleep?|How hot is the sun?|What is the national anthem of Canada called?|How do tides work?
What is the difference between a virus and a bacterium?|How do I boil an egg?|Who built the pyramids?
What does the stock market do?|Explain recursion like I'm five.|How long is a marathon?|Why is the sea salty?
My laptop won't boot and the fan is loud.|I think my boiler is leaking.|Should I learn Rust or Go?
I can't find my umbrella anywhere.|Is my mechanic overcharging me for brake pads?|Write a limerick about a walrus.
Summarize the plot of Macbeth.|List the planets in order.|What's a synonym for enormous?|Flip a coin.
What is the legal voting age in Brazil?|How do magnets attract iron?|What are tectonic plates?|How fast can a cheetah run?
How do I format a hard drive?|What is the chemical formula of table salt?|Why did the Titanic sink?
What does a bishop do in chess?|How is paper recycled?|What is the alphabet of Georgia like?|Do snakes blink?
hey there, long time no see|morning!|have a good one|that's hilarious|never mind|what do you mean?|can you repeat that?
you're welcome|oh no|I'm back|test|are you a bot?|good job`);

/** These were written afterwards, and nothing was changed to suit them. */
export const UNRELATED_HELD_OUT = list(`
Which ocean is the largest?|How does a microwave heat water?|Who proposed the theory of relativity?|What is 9 cubed?
Why do onions make you cry?|How do I undo a commit?|What is a hedge fund?|How many strings does a harp have?
Where do kangaroos live?|How do you spell necessary?|What is concrete made from?|What do mitochondria do?
When did the Second World War end?|How do I get a visa for Vietnam?|What is a neutron star?|Can owls turn their heads all the way?
How cold is Antarctica?|What are the colours of the Belgian flag?|What causes an eclipse?|Is aspirin an antibiotic?
How do I descale a kettle?|Who was Genghis Khan?|What is a central bank for?|Explain binary search briefly.
How tall is Mount Everest?|Why does ice float?|My phone battery drains overnight.|I dropped a screw into the engine.
Should I use tabs or spaces?|I need to defrost the freezer.|Is my wifi being throttled?|Write a sonnet about a tractor.
Summarize the French Revolution.|Name three noble gases.|What rhymes with orange?|Pick a number from one to ten.
What is the minimum wage in Norway?|How do solar panels work?|What is a glacier?|How much does an elephant weigh?
How do I compress a PDF?|What is the pH of lemon juice?|Why did the Roman Empire collapse?|What is offside in hockey?
How is steel produced?|Which script does Thai use?|Do spiders have ears?
heyyy|evening all|take it easy|wow, seriously?|forget it|huh?|say that again
no worries|ugh|I have to go now|ping|are you human?|well done`);
