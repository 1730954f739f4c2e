# A grammar of office news. <symbol> stands for one of that symbol's choices; a topic's symbols join the shared ones.
# Nothing here may oblige anyone, hold a digit, or speak of a time, a place in a row or a decision.

closers:
  - Anyway.
  - Thanks, all.
  - Just for interest.
  - That is the news.
  - More on that another time.
  - It made for a pleasant change.
  - People are still talking about it, apparently.
  - I thought some of you might enjoy hearing that.
  - None of this is urgent, but it seemed worth sharing.

symbols:
  continuations: [history, finding, opinion, visit, detail, comparison, outlook, anecdote, lesson]
  opener:
    - <aside>, <who> has been telling <audience> about <subject>.
    - <aside>, <outlet> ran <piece> about <subject>.
    - <aside>, <subject> came up <occasion>.
    - <aside>, <who> wrote <piece> on <subject>.
    - <aside>, there has been <amount> talk about <subject> <lately>.
  history:
    - It all started <once>, when <who> <deed>.
    - The story goes that <who> <deed> <once>.
    - Interest picked up after <who> <deed>, and it has <trend> since.
    - Few people remember that <who> <deed> <once>.
  finding:
    - According to <who>, <fact>, which <reaction>.
    - <who> mentioned <occasion> that <fact>.
    - It <reaction> to hear from <outlet> that <fact>.
    - <hedge>, <fact>, or so <who> says.
  opinion:
    - <who> thinks <thing> is <quality>, while <crowd> find it <quality2>.
    - <crowd> have called <thing> <degree> <quality> <lately>.
    - Asked about <thing> <occasion>, <who> described it as <degree> <quality2>.
  visit:
    - <who> went to see <thing> <once> and came back <mood>.
    - A photograph of <thing> appeared in <outlet> and left <crowd> <mood>.
    - <who> showed <thing> to <audience>, and everyone seemed <mood>.
  detail:
    - What <crowd> notice most is <thing>, <hedged> because of <cause>.
    - <thing> gets <amount> attention <lately>, <hedged> thanks to <cause>.
    - <who> puts the appeal of <thing> down to <cause>.
  comparison:
    - <elsewhere> tried something similar <once>, and found it <degree> <quality2>.
    - <elsewhere> has asked <who> for tips, having read about <thing> in <outlet>.
    - Compared with what <elsewhere> has, <thing> strikes <crowd> as <quality>.
  outlook:
    - <who> hopes to <hope>, <someday>.
    - There is a loose idea among <crowd> to <hope>, <someday>.
    - It would be nice to <hope>, <who> said <occasion>.
  anecdote:
    - On one occasion <who> <deed>, which <reaction>.
    - <crowd> still bring up the time that <who> <deed>.
    - A favourite story <occasion> was how <who> <deed>.
  lesson:
    - The lesson that <who> draws is that <moral>.
    - If <thing> shows anything, <crowd> say, it is that <moral>.
    - As <who> put it <occasion>, <moral>.

  aside:
    [
      On another subject,
      Separately,
      In other news,
      Incidentally,
      As an aside,
      On a lighter note,
      Away from all this,
      For anyone who missed it,
      Quite unrelated,
      Meanwhile,
    ]
  who:
    - a <kind> colleague
    - one of the <staff>
    - a friend of one of the <staff>
    - someone from the <department>
    - a <kind> member of the <department>
    - the head of the <department>
  kind: [retired, former, new, long-serving, visiting, talkative, part-time, quiet, cheerful, well-travelled]
  staff:
    [receptionists, interns, caretakers, apprentices, drivers, translators, cooks, librarians, technicians, trainers]
  department:
    [
      post room,
      print shop,
      social committee,
      front office,
      travel office,
      canteen staff,
      maintenance crew,
      alumni network,
      welfare team,
      switchboard,
    ]
  crowd:
    [
      the regulars,
      several newcomers,
      the old hands,
      a few visitors,
      most of the <staff>,
      some of the neighbours,
      the more curious <staff>,
      the sceptics,
    ]
  audience:
    [the <staff>, a party of visitors, the <department>, a class of schoolchildren, the new starters, some old friends]
  outlet:
    [
      the staff newsletter,
      the local paper,
      the noticeboard digest,
      a neighbourhood blog,
      the alumni magazine,
      the parish bulletin,
      a trade weekly,
      the community gazette,
    ]
  piece:
    [
      a short piece,
      a long feature,
      a fond column,
      a photo essay,
      a few paragraphs,
      a light-hearted letter,
      a potted history,
      an illustrated note,
    ]
  occasion:
    [
      over lunch,
      in the lift,
      at the summer picnic,
      on the bus home,
      during a coffee break,
      at a leaving party,
      in the canteen queue,
      on a walk,
      at the bake sale,
      in the corridor,
    ]
  once:
    [
      years ago,
      last spring,
      one wet autumn,
      a while back,
      during the refurbishment,
      over the holidays,
      one hot summer,
      long before the merger,
      last winter,
      in the early years,
    ]
  lately: [lately, this season, of late, since the summer, in recent years, since the holidays]
  someday:
    [
      one of these years,
      when things are quieter,
      weather permitting,
      once there is a spare afternoon,
      sooner or later,
      though there is no hurry,
      just for the fun of it,
    ]
  amount: [a good deal of, a little, plenty of, a surprising amount of, some, no end of]
  trend: [grown steadily, come and gone, never quite faded, spread by word of mouth, held up well, doubled]
  reaction:
    [
      amused <crowd>,
      surprised <crowd>,
      delighted <audience>,
      intrigued <crowd>,
      impressed <audience>,
      cheered up <crowd>,
    ]
  hedge: [Apparently, Oddly enough, By all accounts, Believe it or not, As it happens, For what it is worth]
  hedged: [probably, partly, mostly, perhaps, no doubt, at least in part]
  degree: [rather, surprisingly, quietly, thoroughly, oddly, fairly, wonderfully]
  quality: [charming, impressive, old-fashioned, ambitious, underrated, homely, elegant, ingenious, modest, memorable]
  quality2:
    [eccentric, restful, absorbing, quaint, cheering, nostalgic, entertaining, instructive, comforting, whimsical]
  mood:
    [
      full of ideas,
      rather moved,
      in high spirits,
      a little envious,
      keen to join in,
      pleasantly surprised,
      full of questions,
      lost in thought,
    ]
  cause:
    [
      word of mouth,
      sheer novelty,
      the care that went into it,
      plain nostalgia,
      a mention in <outlet>,
      the enthusiasm of the <staff>,
      its homemade look,
      a run of good weather,
    ]
  elsewhere:
    [
      a firm across the road,
      the local college,
      a nearby hospital,
      our sister office,
      the town council,
      a charity down the street,
      the primary school,
      a hotel by the station,
    ]
  moral:
    [
      small things add up,
      enthusiasm is catching,
      people like to be asked,
      patience pays,
      good ideas come from anywhere,
      there is always more to learn,
      a little care goes a long way,
      habits outlast their founders,
      curiosity keeps people young,
    ]
  hope:
    [
      write a booklet about <subject>,
      make a short film about <subject>,
      put <thing> on a postcard,
      collect people's memories of <subject>,
      sketch <thing>,
      give a talk about <subject>,
      show <thing> to <audience>,
    ]

topics:
  - subject: [the roof garden, the vegetable beds]
    thing: [the herb border, the compost heap, the old fig tree, the bean trellis]
    deed: [planted a tray of seedlings, grew an enormous marrow, rescued a wilting rose, carried up sacks of soil]
    fact: [the mint has taken over, the tomatoes like the warm wall, snails climb higher than anyone expects]
  - subject: [the staff choir, the carol concert]
    thing: [the battered piano, the songbook, the tenor section, the conductor's baton]
    deed: [sang a solo by accident, arranged a sea shanty, lost the sheet music, tuned the piano by ear]
    fact: [the stairwell has the best acoustics, few of the singers read music, humming warms up the voice]
  - subject: [the book club, the swap shelf]
    thing: [the poetry corner, the stack of thrillers, the signed first edition, the reading lamp]
    deed:
      [donated a crate of novels, found a letter inside a paperback, gave away an ending, rebound a tattered classic]
    fact: [cookbooks vanish fastest, long novels come back unread, biographies start the best conversations]
  - subject: [the cycling club, the bike shed]
    thing: [the repair stand, the vintage tandem, the towpath route, the communal pump]
    deed: [mended a puncture with a crisp packet, rode to the coast, restored a rusty frame, got lost along the canal]
    fact: [the hill is gentler from the north, wet leaves are worse than ice, a clean chain runs almost silently]
  - subject: [the history of the building, the old mill next door]
    thing: [the brick chimney, the tiled lobby, the painted sign, the iron staircase]
    deed:
      [
        dug out the original drawings,
        traced the founder's family,
        uncovered a bricked-up window,
        polished the brass plaque,
      ]
    fact: [the cellar once stored wool, the beams came from a barge, the bell used to be heard across the river]
  - subject: [the baking circle, the great scone debate]
    thing: [the sourdough starter, the recipe tin, the lemon cake, the gingerbread house]
    deed: [used salt instead of sugar, plaited a harvest loaf, brought in a family recipe, iced a cake in the car]
    fact: [cold butter makes better pastry, rye dough is very sticky, the plainest biscuits go quickest]
  - subject: [the beehives, the honey harvest]
    thing: [the observation hive, the wildflower strip, the honey press, the beekeeper's veil]
    deed:
      [caught a swarm in a box, made candles from the wax, painted the hives yellow, won a ribbon at the county show]
    fact: [lime trees give a pale honey, bees dislike thundery weather, each jar tastes slightly different]
  - subject: [the camera club, the darkroom]
    thing: [the pinhole camera, the album of street scenes, the old enlarger, the foggy harbour print]
    deed:
      [
        developed a forgotten roll of film,
        photographed a fox at dawn,
        built a tripod from canes,
        dropped a lens in a pond,
      ]
    fact: [cloudy skies flatter faces, film is fashionable again, puddles make good mirrors]
  - subject: [the chess ladder, the board game evenings]
    thing: [the carved chess set, the giant jigsaw, the wooden trophy, the games cupboard]
    deed: [whittled a missing bishop, played a whole game by postcard, invented a card game, beat the reigning champion]
    fact: [beginners play the boldest openings, the sky is the hardest part of a jigsaw, the dice have worn smooth]
  - subject: [the walking club, the ridge path]
    thing: [the stone footbridge, the hand-drawn map, the view from the cairn, the ruined tower]
    deed: [walked the valley in sandals, befriended a sheepdog, found a fossil by the stile, forgot the sandwiches]
    fact: [the heather is early this year, the stream runs underground for a mile, the way down is harder on the knees]
  - subject: [the coffee machine, the tea collection]
    thing: [the copper kettle, the wall of mugs, the hand grinder, the enormous teapot]
    deed: [roasted beans in a frying pan, brought back a smoky tea, knitted a tea cosy, ran a blind tasting]
    fact: [soft water changes the flavour, the chipped mug is the favourite, hardly anyone can spot the decaf]
  - subject: [the aquarium, the courtyard pond]
    thing: [the elderly goldfish, the lily pad, the miniature shipwreck, the little fountain]
    deed: [counted the tadpoles, named all the snails, spotted a newt, fished out a lost ring]
    fact: [the carp recognise footsteps, dragonflies return every summer, the water clears after rain]
  - subject: [the language exchange, the phrasebook collection]
    thing: [the wall of proverbs, the pocket dictionary, the box of flashcards, the illustrated alphabet]
    deed: [learned a tongue twister, translated a lullaby, ordered soap instead of soup, took up calligraphy]
    fact: [jokes are the last thing one learns, songs help with vowels, every language has a saying about rain]
  - subject: [the stargazing trips, the amateur observatory]
    thing: [the brass telescope, the star chart, the sundial, the model of the planets]
    deed:
      [
        ground a mirror by hand,
        slept through a meteor shower,
        sketched the craters of the moon,
        waited all evening for a comet,
      ]
    fact: [eyes adjust slowly to the dark, frosty nights are the clearest, binoculars show more than people think]
  - subject: [the knitting circle, the craft fair]
    thing: [the patchwork quilt, the button jar, the spinning wheel, the very long scarf]
    deed: [dyed wool with onion skins, darned a favourite jumper, crocheted an octopus, repaired a treadle machine]
    fact: [mittens are harder than hats, linen softens with age, odd socks make good puppets]
  - subject: [the river clean-up, the rowing club]
    thing: [the boathouse, the wooden skiff, the willow bank, the lock keeper's cottage]
    deed: [hauled out a shopping trolley, varnished a pair of oars, saw an otter, fell in at the regatta]
    fact: [the trout have come back, the current is slowest by the reeds, the mist lingers over the weir]
  - subject: [the film society, the old picture house]
    thing: [the reel projector, the velvet curtain, the poster collection, the popcorn cart]
    deed:
      [played piano for a silent comedy, appeared as an extra, spliced a broken reel, screened a western upside down]
    fact: [comedies draw the biggest crowds, the balcony is said to be haunted, subtitles put nobody off]
  - subject: [the pottery class, the village kiln]
    thing: [the kick wheel, the lopsided vase, the shelf of glazes, the mosaic bench]
    deed: [threw a passable bowl, dug clay from a ditch, glazed a set of egg cups, made a teapot that whistles]
    fact: [glazes change colour in the heat, handles are the tricky part, clay shrinks as it dries]
  - subject: [the farmers' market, the orchard]
    thing: [the cheese van, the cider press, the pickle counter, the pear tree]
    deed: [grafted an apple tree, bottled a glut of plums, haggled over a pumpkin, made quince jelly]
    fact: [the ugly apples taste best, frost sweetens parsnips, rhubarb grows well in the dark]
  - subject: [the model railway, the transport museum]
    thing: [the signal box, the clockwork engine, the papier-mache tunnel, the restored tram]
    deed: [painted a tiny stationmaster, rode on a steam footplate, made trees out of sponge, collected enamel badges]
    fact: [the scenery takes longer than the track, the whistle still works, dust is the great enemy]
