<?xml version="1.0" encoding="utf-8"?>
<!-- Home dishes. Model-written for softchef, and not tested in a kitchen. -->
<recipes>
  <recipe kind="salad" servings="4">
    <title>Greek Salad</title>
    <ingredients>
      <ingredient quantity="4" unit="" food="tomato">4 tomatoes</ingredient>
      <ingredient quantity="1" unit="" food="cucumbers">1 cucumber</ingredient>
      <ingredient quantity="0.5" unit="" food="red onion">1/2 red onion</ingredient>
      <ingredient quantity="200" unit="g" food="feta">200 g feta</ingredient>
      <ingredient quantity="16" unit="" food="black olive">16 black olives</ingredient>
      <ingredient quantity="4" unit="tbsp" food="olive oil">4 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tbsp" food="red wine vinegar">1 tbsp red wine vinegar</ingredient>
      <ingredient quantity="1" unit="tsp" food="oregano">1 tsp oregano</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the tomatoes and cucumber into chunks and slice the red onion thinly.</step>
      <step>Toss them with the black olives, olive oil and red wine vinegar.</step>
      <step>Lay the feta on top and sprinkle with the oregano.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Caesar Salad</title>
    <ingredients>
      <ingredient quantity="2" unit="head" food="romaine lettuce">2 heads of romaine lettuce</ingredient>
      <ingredient quantity="80" unit="g" food="crouton">80 g croutons</ingredient>
      <ingredient quantity="50" unit="g" food="parmesan cheese">50 g grated Parmesan</ingredient>
      <ingredient quantity="4" unit="" food="anchovy fillet">4 anchovy fillets</ingredient>
      <ingredient quantity="1" unit="clove" food="garlic">1 clove of garlic</ingredient>
      <ingredient quantity="4" unit="tbsp" food="mayonnaise">4 tbsp mayonnaise</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lemon juice">2 tbsp lemon juice</ingredient>
      <ingredient quantity="1" unit="tsp" food="dijon mustard">1 tsp Dijon mustard</ingredient>
    </ingredients>
    <preparation>
      <step>Mash the anchovy fillets and garlic to a paste.</step>
      <step>Whisk in the mayonnaise, lemon juice and Dijon mustard.</step>
      <step>Tear the romaine lettuce and toss it with the dressing and croutons.</step>
      <step>Scatter the Parmesan over the top.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Caprese Salad</title>
    <ingredients>
      <ingredient quantity="4" unit="" food="tomato">4 tomatoes</ingredient>
      <ingredient quantity="250" unit="g" food="mozzarella">250 g mozzarella</ingredient>
      <ingredient quantity="16" unit="leaf" food="basil">16 leaves of basil</ingredient>
      <ingredient quantity="3" unit="tbsp" food="olive oil">3 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="pinch" food="salt">2 pinches of salt</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the tomatoes and mozzarella and overlap them on a plate.</step>
      <step>Tuck in the basil, sprinkle with the salt and pour over the olive oil.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Salade Niçoise</title>
    <ingredients>
      <ingredient quantity="400" unit="g" food="new potato">400 g new potatoes</ingredient>
      <ingredient quantity="200" unit="g" food="green bean">200 g green beans</ingredient>
      <ingredient quantity="4" unit="" food="egg">4 eggs</ingredient>
      <ingredient quantity="200" unit="g" food="tuna">200 g canned tuna</ingredient>
      <ingredient quantity="3" unit="" food="tomato">3 tomatoes</ingredient>
      <ingredient quantity="16" unit="" food="black olive">16 black olives</ingredient>
      <ingredient quantity="5" unit="tbsp" food="olive oil">5 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="tbsp" food="red wine vinegar">2 tbsp red wine vinegar</ingredient>
      <ingredient quantity="1" unit="tsp" food="dijon mustard">1 tsp Dijon mustard</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the new potatoes for 15 minutes, adding the green beans for the last 4, then drain and cool.</step>
      <step>Boil the eggs for 9 minutes, then cool, shell and quarter them.</step>
      <step>Whisk the olive oil, red wine vinegar and Dijon mustard.</step>
      <step>Cut up the tomatoes, arrange everything on a dish with the tuna and black olives, and spoon over the dressing.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Waldorf Salad</title>
    <ingredients>
      <ingredient quantity="3" unit="" food="apple">3 apples</ingredient>
      <ingredient quantity="3" unit="stalk" food="celery">3 stalks of celery</ingredient>
      <ingredient quantity="150" unit="g" food="grape">150 g grapes</ingredient>
      <ingredient quantity="80" unit="g" food="walnut">80 g walnuts</ingredient>
      <ingredient quantity="5" unit="tbsp" food="mayonnaise">5 tbsp mayonnaise</ingredient>
      <ingredient quantity="1" unit="tbsp" food="lemon juice">1 tbsp lemon juice</ingredient>
      <ingredient quantity="1" unit="head" food="lettuce">1 head of lettuce</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the apples into small pieces and toss them with the lemon juice.</step>
      <step>Slice the celery, halve the grapes and chop the walnuts.</step>
      <step>Fold everything into the mayonnaise and serve on the lettuce.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Coleslaw</title>
    <ingredients>
      <ingredient quantity="500" unit="g" food="white cabbage">500 g white cabbage</ingredient>
      <ingredient quantity="2" unit="" food="carrot">2 carrots</ingredient>
      <ingredient quantity="0.5" unit="" food="onion">1/2 onion</ingredient>
      <ingredient quantity="6" unit="tbsp" food="mayonnaise">6 tbsp mayonnaise</ingredient>
      <ingredient quantity="1" unit="tbsp" food="cider vinegar">1 tbsp cider vinegar</ingredient>
      <ingredient quantity="1" unit="tsp" food="sugar">1 tsp sugar</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Shred the white cabbage, carrots and onion finely.</step>
      <step>Stir together the mayonnaise, cider vinegar, sugar and salt.</step>
      <step>Mix everything and chill for an hour.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Tabbouleh</title>
    <ingredients>
      <ingredient quantity="60" unit="g" food="fine bulgur">60 g fine bulgur</ingredient>
      <ingredient quantity="150" unit="g" food="parsley">150 g parsley</ingredient>
      <ingredient quantity="30" unit="g" food="mint">30 g mint</ingredient>
      <ingredient quantity="4" unit="" food="tomato">4 tomatoes</ingredient>
      <ingredient quantity="3" unit="" food="green onion">3 green onions</ingredient>
      <ingredient quantity="5" unit="tbsp" food="lemon juice">5 tbsp lemon juice</ingredient>
      <ingredient quantity="5" unit="tbsp" food="olive oil">5 tbsp olive oil</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Dice the tomatoes and mix them with the fine bulgur and lemon juice, then leave for 30 minutes to soften.</step>
      <step>Chop the parsley, mint and green onions finely.</step>
      <step>Toss everything with the olive oil and salt.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Potato Salad</title>
    <ingredients>
      <ingredient quantity="800" unit="g" food="new potato">800 g new potatoes</ingredient>
      <ingredient quantity="5" unit="tbsp" food="mayonnaise">5 tbsp mayonnaise</ingredient>
      <ingredient quantity="2" unit="tsp" food="dijon mustard">2 tsp Dijon mustard</ingredient>
      <ingredient quantity="1" unit="tbsp" food="white wine vinegar">1 tbsp white wine vinegar</ingredient>
      <ingredient quantity="6" unit="" food="cornichon">6 cornichons</ingredient>
      <ingredient quantity="2" unit="tbsp" food="chive">2 tbsp chives</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the new potatoes for 15 to 20 minutes, until tender, then drain and halve them.</step>
      <step>Sprinkle with the white wine vinegar and salt, and leave to cool.</step>
      <step>Chop the cornichons and chives, and fold them in with the mayonnaise and Dijon mustard.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Panzanella</title>
    <ingredients>
      <ingredient quantity="250" unit="g" food="ciabatta">250 g ciabatta</ingredient>
      <ingredient quantity="6" unit="" food="tomato">6 tomatoes</ingredient>
      <ingredient quantity="1" unit="" food="cucumbers">1 cucumber</ingredient>
      <ingredient quantity="0.5" unit="" food="red onion">1/2 red onion</ingredient>
      <ingredient quantity="20" unit="leaf" food="basil">20 leaves of basil</ingredient>
      <ingredient quantity="6" unit="tbsp" food="olive oil">6 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="tbsp" food="red wine vinegar">2 tbsp red wine vinegar</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Tear up the ciabatta and dry it in the oven at 180 °C for 10 minutes.</step>
      <step>Cut up the tomatoes, cucumber and red onion, and toss with the salt, olive oil and red wine vinegar.</step>
      <step>Mix in the ciabatta and basil, and leave for 20 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Cobb Salad</title>
    <ingredients>
      <ingredient quantity="2" unit="" food="chicken breast">2 chicken breasts</ingredient>
      <ingredient quantity="6" unit="slice" food="bacon">6 slices of bacon</ingredient>
      <ingredient quantity="3" unit="" food="egg">3 eggs</ingredient>
      <ingredient quantity="1" unit="head" food="romaine lettuce">1 head of romaine lettuce</ingredient>
      <ingredient quantity="1" unit="" food="avocado">1 avocado</ingredient>
      <ingredient quantity="2" unit="" food="tomato">2 tomatoes</ingredient>
      <ingredient quantity="100" unit="g" food="blue cheese">100 g blue cheese</ingredient>
      <ingredient quantity="5" unit="tbsp" food="olive oil">5 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="tbsp" food="red wine vinegar">2 tbsp red wine vinegar</ingredient>
    </ingredients>
    <preparation>
      <step>Fry the bacon until crisp and set it aside.</step>
      <step>Fry the chicken breasts in the same pan for about 7 minutes a side, until cooked through.</step>
      <step>Boil the eggs for 10 minutes, then cool and shell them.</step>
      <step>Chop all of these with the avocado, tomatoes and blue cheese, and lay them in rows on the romaine lettuce.</step>
      <step>Whisk the olive oil with the red wine vinegar and pour it over.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Chickpea Salad</title>
    <ingredients>
      <ingredient quantity="480" unit="g" food="chickpea">480 g cooked chickpeas</ingredient>
      <ingredient quantity="1" unit="" food="cucumbers">1 cucumber</ingredient>
      <ingredient quantity="1" unit="" food="red bell pepper">1 red bell pepper</ingredient>
      <ingredient quantity="0.5" unit="" food="red onion">1/2 red onion</ingredient>
      <ingredient quantity="4" unit="tbsp" food="parsley">4 tbsp parsley</ingredient>
      <ingredient quantity="3" unit="tbsp" food="lemon juice">3 tbsp lemon juice</ingredient>
      <ingredient quantity="4" unit="tbsp" food="olive oil">4 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="cumin">1 tsp cumin</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Dice the cucumber, red bell pepper and red onion, and chop the parsley.</step>
      <step>Whisk the lemon juice, olive oil, cumin and salt.</step>
      <step>Toss everything with the chickpeas and leave for 15 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Beet and Goat Cheese Salad</title>
    <ingredients>
      <ingredient quantity="500" unit="g" food="beet">500 g beets</ingredient>
      <ingredient quantity="100" unit="g" food="arugula">100 g arugula</ingredient>
      <ingredient quantity="120" unit="g" food="goat cheese">120 g goat cheese</ingredient>
      <ingredient quantity="50" unit="g" food="walnut">50 g walnuts</ingredient>
      <ingredient quantity="3" unit="tbsp" food="olive oil">3 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tbsp" food="balsamic vinegar">1 tbsp balsamic vinegar</ingredient>
      <ingredient quantity="1" unit="tsp" food="honey">1 tsp honey</ingredient>
    </ingredients>
    <preparation>
      <step>Wrap the beets in foil and roast at 200 °C for an hour, then cool, peel and cut up.</step>
      <step>Whisk the olive oil, balsamic vinegar and honey, and toss with the arugula.</step>
      <step>Top with the beets, goat cheese and walnuts.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Watermelon and Feta Salad</title>
    <ingredients>
      <ingredient quantity="800" unit="g" food="watermelon">800 g watermelon</ingredient>
      <ingredient quantity="150" unit="g" food="feta">150 g feta</ingredient>
      <ingredient quantity="20" unit="leaf" food="mint">20 leaves of mint</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lime juice">2 tbsp lime juice</ingredient>
      <ingredient quantity="2" unit="tbsp" food="olive oil">2 tbsp olive oil</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the flesh of the watermelon into cubes and spread it on a dish.</step>
      <step>Scatter over the feta and mint.</step>
      <step>Sprinkle with the lime juice and olive oil, and serve at once.</step>
    </preparation>
  </recipe>
  <recipe kind="salad" servings="4">
    <title>Sesame Noodle Salad</title>
    <ingredients>
      <ingredient quantity="250" unit="g" food="egg noodle">250 g egg noodles</ingredient>
      <ingredient quantity="1" unit="" food="cucumbers">1 cucumber</ingredient>
      <ingredient quantity="2" unit="" food="carrot">2 carrots</ingredient>
      <ingredient quantity="3" unit="" food="green onion">3 green onions</ingredient>
      <ingredient quantity="3" unit="tbsp" food="soy sauce">3 tbsp soy sauce</ingredient>
      <ingredient quantity="2" unit="tbsp" food="rice vinegar">2 tbsp rice vinegar</ingredient>
      <ingredient quantity="2" unit="tbsp" food="sesame oil">2 tbsp sesame oil</ingredient>
      <ingredient quantity="2" unit="tsp" food="sugar">2 tsp sugar</ingredient>
      <ingredient quantity="40" unit="g" food="peanut">40 g peanuts</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the egg noodles until just tender, then drain and cool.</step>
      <step>Cut the cucumber, carrots and green onions into fine strips.</step>
      <step>Whisk the soy sauce, rice vinegar, sesame oil and sugar.</step>
      <step>Toss everything together and scatter over the peanuts.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>BLT</title>
    <ingredients>
      <ingredient quantity="2" unit="slice" food="white bread">2 slices of white bread</ingredient>
      <ingredient quantity="3" unit="slice" food="bacon">3 slices of bacon</ingredient>
      <ingredient quantity="2" unit="leaf" food="lettuce">2 leaves of lettuce</ingredient>
      <ingredient quantity="1" unit="" food="tomato">1 tomato</ingredient>
      <ingredient quantity="1" unit="tbsp" food="mayonnaise">1 tbsp mayonnaise</ingredient>
    </ingredients>
    <preparation>
      <step>Fry the bacon until crisp.</step>
      <step>Toast the white bread and spread it with the mayonnaise.</step>
      <step>Slice the tomato, layer it with the lettuce and bacon, and close the sandwich.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>Club Sandwich</title>
    <ingredients>
      <ingredient quantity="3" unit="slice" food="white bread">3 slices of white bread</ingredient>
      <ingredient quantity="80" unit="g" food="turkey">80 g cooked turkey</ingredient>
      <ingredient quantity="2" unit="slice" food="bacon">2 slices of bacon</ingredient>
      <ingredient quantity="2" unit="leaf" food="lettuce">2 leaves of lettuce</ingredient>
      <ingredient quantity="1" unit="" food="tomato">1 tomato</ingredient>
      <ingredient quantity="2" unit="tbsp" food="mayonnaise">2 tbsp mayonnaise</ingredient>
    </ingredients>
    <preparation>
      <step>Fry the bacon until crisp and slice the tomato.</step>
      <step>Toast the white bread and spread it with the mayonnaise.</step>
      <step>Stack in two layers, the turkey and lettuce below and the bacon and tomato above.</step>
      <step>Pin with skewers and cut into quarters.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="2">
    <title>Croque Monsieur</title>
    <ingredients>
      <ingredient quantity="4" unit="slice" food="white bread">4 slices of white bread</ingredient>
      <ingredient quantity="2" unit="slice" food="ham">2 slices of ham</ingredient>
      <ingredient quantity="100" unit="g" food="gruyere">100 g Gruyere</ingredient>
      <ingredient quantity="15" unit="g" food="butter">15 g butter</ingredient>
      <ingredient quantity="1" unit="tbsp" food="flour">1 tbsp flour</ingredient>
      <ingredient quantity="15" unit="cl" food="milk">15 cl milk</ingredient>
      <ingredient quantity="1" unit="tsp" food="dijon mustard">1 tsp Dijon mustard</ingredient>
    </ingredients>
    <preparation>
      <step>Melt the butter, stir in the flour, then whisk in the milk and simmer for 3 minutes, until thick.</step>
      <step>Spread the white bread with the Dijon mustard and make two sandwiches with the ham and half the Gruyere.</step>
      <step>Cover with the sauce and the rest of the Gruyere.</step>
      <step>Bake at 220 °C for 10 minutes, until golden.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>Grilled Cheese</title>
    <ingredients>
      <ingredient quantity="2" unit="slice" food="sourdough bread">2 slices of sourdough bread</ingredient>
      <ingredient quantity="70" unit="g" food="cheddar">70 g cheddar</ingredient>
      <ingredient quantity="15" unit="g" food="butter">15 g butter</ingredient>
    </ingredients>
    <preparation>
      <step>Spread the butter on the outside of the sourdough bread and put the cheddar inside.</step>
      <step>Fry over medium-low heat for 4 minutes a side, until golden and melted.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>Reuben</title>
    <ingredients>
      <ingredient quantity="2" unit="slice" food="rye bread">2 slices of rye bread</ingredient>
      <ingredient quantity="100" unit="g" food="corned beef">100 g corned beef</ingredient>
      <ingredient quantity="2" unit="slice" food="emmental">2 slices of Emmental</ingredient>
      <ingredient quantity="60" unit="g" food="sauerkraut">60 g sauerkraut</ingredient>
      <ingredient quantity="1" unit="tbsp" food="mayonnaise">1 tbsp mayonnaise</ingredient>
      <ingredient quantity="1" unit="tsp" food="ketchup">1 tsp ketchup</ingredient>
      <ingredient quantity="10" unit="g" food="butter">10 g butter</ingredient>
    </ingredients>
    <preparation>
      <step>Mix the mayonnaise with the ketchup and spread it on the rye bread.</step>
      <step>Fill with the corned beef, the well-drained sauerkraut and the Emmental.</step>
      <step>Fry in the butter for 4 minutes a side, pressing down.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="2">
    <title>Tuna Melt</title>
    <ingredients>
      <ingredient quantity="4" unit="slice" food="wheat bread">4 slices of wheat bread</ingredient>
      <ingredient quantity="150" unit="g" food="tuna">150 g canned tuna</ingredient>
      <ingredient quantity="3" unit="tbsp" food="mayonnaise">3 tbsp mayonnaise</ingredient>
      <ingredient quantity="1" unit="stalk" food="celery">1 stalk of celery</ingredient>
      <ingredient quantity="1" unit="" food="green onion">1 green onion</ingredient>
      <ingredient quantity="80" unit="g" food="cheddar">80 g cheddar</ingredient>
      <ingredient quantity="20" unit="g" food="butter">20 g butter</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the celery and green onion finely and mix with the tuna and mayonnaise.</step>
      <step>Make two sandwiches with the wheat bread, the mixture and the cheddar.</step>
      <step>Fry in the butter for 4 minutes a side, until golden.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="2">
    <title>Egg and Cress Sandwich</title>
    <ingredients>
      <ingredient quantity="4" unit="slice" food="white bread">4 slices of white bread</ingredient>
      <ingredient quantity="3" unit="" food="egg">3 eggs</ingredient>
      <ingredient quantity="2" unit="tbsp" food="mayonnaise">2 tbsp mayonnaise</ingredient>
      <ingredient quantity="15" unit="g" food="cress">15 g cress</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="1" unit="pinch" food="black pepper">1 pinch of black pepper</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the eggs for 10 minutes, then cool and shell them.</step>
      <step>Mash them with the mayonnaise, salt and black pepper.</step>
      <step>Make two sandwiches with the white bread, the mixture and the cress.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>Jambon-Beurre</title>
    <ingredients>
      <ingredient quantity="0.5" unit="" food="baguette">1/2 baguette</ingredient>
      <ingredient quantity="20" unit="g" food="butter">20 g butter</ingredient>
      <ingredient quantity="2" unit="slice" food="ham">2 slices of ham</ingredient>
      <ingredient quantity="4" unit="" food="cornichon">4 cornichons</ingredient>
    </ingredients>
    <preparation>
      <step>Split the baguette and spread it with the butter.</step>
      <step>Fill with the ham and the sliced cornichons.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>Smoked Salmon Bagel</title>
    <ingredients>
      <ingredient quantity="1" unit="" food="bagel">1 bagel</ingredient>
      <ingredient quantity="40" unit="g" food="cream cheese">40 g cream cheese</ingredient>
      <ingredient quantity="60" unit="g" food="smoked salmon">60 g smoked salmon</ingredient>
      <ingredient quantity="1" unit="tsp" food="caper">1 tsp capers</ingredient>
      <ingredient quantity="2" unit="slice" food="red onion">2 slices of red onion</ingredient>
      <ingredient quantity="1" unit="sprig" food="dill">1 sprig of dill</ingredient>
    </ingredients>
    <preparation>
      <step>Split and toast the bagel, then spread it with the cream cheese.</step>
      <step>Fill with the smoked salmon, red onion, capers and dill.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>Hummus Pita</title>
    <ingredients>
      <ingredient quantity="1" unit="" food="pita bread">1 pita bread</ingredient>
      <ingredient quantity="4" unit="tbsp" food="hummus">4 tbsp hummus</ingredient>
      <ingredient quantity="6" unit="slice" food="cucumbers">6 slices of cucumber</ingredient>
      <ingredient quantity="1" unit="" food="tomato">1 tomato</ingredient>
      <ingredient quantity="0.5" unit="" food="carrot">1/2 carrot</ingredient>
      <ingredient quantity="2" unit="leaf" food="lettuce">2 leaves of lettuce</ingredient>
    </ingredients>
    <preparation>
      <step>Warm the pita bread, open it and spread the inside with the hummus.</step>
      <step>Slice the tomato and carrot thinly.</step>
      <step>Fill with these, the cucumber and the lettuce.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="1">
    <title>Avocado Toast</title>
    <ingredients>
      <ingredient quantity="2" unit="slice" food="sourdough bread">2 slices of sourdough bread</ingredient>
      <ingredient quantity="1" unit="" food="avocado">1 avocado</ingredient>
      <ingredient quantity="2" unit="tsp" food="lime juice">2 tsp lime juice</ingredient>
      <ingredient quantity="2" unit="tsp" food="olive oil">2 tsp olive oil</ingredient>
      <ingredient quantity="2" unit="" food="radish">2 radishes</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
    </ingredients>
    <preparation>
      <step>Toast the sourdough bread.</step>
      <step>Mash the flesh of the avocado with the lime juice and salt, and spread it on top.</step>
      <step>Slice the radishes over it and finish with the olive oil.</step>
    </preparation>
  </recipe>
  <recipe kind="sandwich" servings="2">
    <title>Chicken Wrap</title>
    <ingredients>
      <ingredient quantity="2" unit="" food="flour tortilla">2 flour tortillas</ingredient>
      <ingredient quantity="1" unit="" food="chicken breast">1 chicken breast</ingredient>
      <ingredient quantity="1" unit="tbsp" food="olive oil">1 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="paprika">1 tsp paprika</ingredient>
      <ingredient quantity="3" unit="tbsp" food="plain yogurt">3 tbsp plain yogurt</ingredient>
      <ingredient quantity="4" unit="leaf" food="lettuce">4 leaves of lettuce</ingredient>
      <ingredient quantity="1" unit="" food="tomato">1 tomato</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the chicken breast into strips and toss with the paprika and salt.</step>
      <step>Fry in the olive oil for 7 minutes, until cooked through.</step>
      <step>Warm the flour tortillas and spread them with the plain yogurt.</step>
      <step>Slice the tomato, add it with the lettuce and chicken breast, and roll up tightly.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Tomato Soup</title>
    <ingredients>
      <ingredient quantity="1" unit="kg" food="tomato">1 kg tomatoes</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="2" unit="clove" food="garlic">2 cloves of garlic</ingredient>
      <ingredient quantity="3" unit="tbsp" food="olive oil">3 tbsp olive oil</ingredient>
      <ingredient quantity="50" unit="cl" food="vegetable stock">50 cl vegetable stock</ingredient>
      <ingredient quantity="12" unit="leaf" food="basil">12 leaves of basil</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion and garlic and soften them in the olive oil for 8 minutes.</step>
      <step>Chop the tomatoes, add them with the vegetable stock and salt, and simmer for 25 minutes.</step>
      <step>Add the basil and blend until smooth.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>French Onion Soup</title>
    <ingredients>
      <ingredient quantity="1" unit="kg" food="onion">1 kg onions</ingredient>
      <ingredient quantity="50" unit="g" food="butter">50 g butter</ingredient>
      <ingredient quantity="15" unit="cl" food="dry white wine">15 cl dry white wine</ingredient>
      <ingredient quantity="120" unit="cl" food="beef stock">120 cl beef stock</ingredient>
      <ingredient quantity="8" unit="slice" food="baguette">8 slices of baguette</ingredient>
      <ingredient quantity="150" unit="g" food="gruyere">150 g Gruyere</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the onions and cook them gently with the butter and salt for 50 minutes, until deep brown.</step>
      <step>Add the dry white wine and beef stock, and simmer for 20 minutes.</step>
      <step>Ladle into ovenproof bowls, top with the baguette and Gruyere, and grill until bubbling.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Minestrone</title>
    <ingredients>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="2" unit="" food="carrot">2 carrots</ingredient>
      <ingredient quantity="2" unit="stalk" food="celery">2 stalks of celery</ingredient>
      <ingredient quantity="1" unit="" food="zucchini">1 zucchini</ingredient>
      <ingredient quantity="400" unit="g" food="tomato">400 g tomatoes</ingredient>
      <ingredient quantity="240" unit="g" food="cannellini bean">240 g cooked cannellini beans</ingredient>
      <ingredient quantity="80" unit="g" food="macaroni">80 g macaroni</ingredient>
      <ingredient quantity="120" unit="cl" food="vegetable stock">120 cl vegetable stock</ingredient>
      <ingredient quantity="3" unit="tbsp" food="olive oil">3 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Dice the onion, carrots and celery and soften them in the olive oil for 10 minutes.</step>
      <step>Chop the zucchini and tomatoes, add them with the vegetable stock and salt, and simmer for 20 minutes.</step>
      <step>Add the cannellini beans and macaroni, and simmer for 10 minutes more.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Leek and Potato Soup</title>
    <ingredients>
      <ingredient quantity="3" unit="" food="leek">3 leeks</ingredient>
      <ingredient quantity="500" unit="g" food="potato">500 g potatoes</ingredient>
      <ingredient quantity="40" unit="g" food="butter">40 g butter</ingredient>
      <ingredient quantity="100" unit="cl" food="vegetable stock">100 cl vegetable stock</ingredient>
      <ingredient quantity="10" unit="cl" food="heavy cream">10 cl heavy cream</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
      <ingredient quantity="1" unit="tbsp" food="chive">1 tbsp chives</ingredient>
    </ingredients>
    <preparation>
      <step>Wash and slice the leeks and soften them in the butter for 10 minutes.</step>
      <step>Peel and dice the potatoes, add them with the vegetable stock and salt, and simmer for 20 minutes.</step>
      <step>Blend with the heavy cream and garnish with the chives.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Chicken Noodle Soup</title>
    <ingredients>
      <ingredient quantity="4" unit="" food="chicken thigh">4 chicken thighs</ingredient>
      <ingredient quantity="150" unit="cl" food="chicken stock">150 cl chicken stock</ingredient>
      <ingredient quantity="2" unit="" food="carrot">2 carrots</ingredient>
      <ingredient quantity="2" unit="stalk" food="celery">2 stalks of celery</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="120" unit="g" food="egg noodle">120 g egg noodles</ingredient>
      <ingredient quantity="2" unit="tbsp" food="parsley">2 tbsp parsley</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Dice the carrots, celery and onion.</step>
      <step>Simmer them with the chicken thighs and salt in the chicken stock for 35 minutes, until cooked through.</step>
      <step>Lift out the chicken thighs, shred them and return them to the pot.</step>
      <step>Add the egg noodles, simmer for 6 minutes and garnish with the parsley.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Lentil Soup</title>
    <ingredients>
      <ingredient quantity="250" unit="g" food="lentil">250 g lentils</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="2" unit="" food="carrot">2 carrots</ingredient>
      <ingredient quantity="2" unit="clove" food="garlic">2 cloves of garlic</ingredient>
      <ingredient quantity="2" unit="tsp" food="cumin">2 tsp cumin</ingredient>
      <ingredient quantity="3" unit="tbsp" food="olive oil">3 tbsp olive oil</ingredient>
      <ingredient quantity="130" unit="cl" food="vegetable stock">130 cl vegetable stock</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lemon juice">2 tbsp lemon juice</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion, carrots and garlic and soften them in the olive oil with the cumin.</step>
      <step>Add the lentils and vegetable stock, and simmer for 35 minutes, until soft.</step>
      <step>Blend half the soup, stir it back in and season with the lemon juice and salt.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Gazpacho</title>
    <ingredients>
      <ingredient quantity="1" unit="kg" food="tomato">1 kg tomatoes</ingredient>
      <ingredient quantity="1" unit="" food="cucumbers">1 cucumber</ingredient>
      <ingredient quantity="1" unit="" food="green bell pepper">1 green bell pepper</ingredient>
      <ingredient quantity="1" unit="clove" food="garlic">1 clove of garlic</ingredient>
      <ingredient quantity="6" unit="tbsp" food="olive oil">6 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="tbsp" food="sherry vinegar">2 tbsp sherry vinegar</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the tomatoes, cucumber, green bell pepper and garlic, and leave them with the salt for 30 minutes.</step>
      <step>Blend with the olive oil and sherry vinegar until very smooth.</step>
      <step>Sieve and chill for 2 hours.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Butternut Squash Soup</title>
    <ingredients>
      <ingredient quantity="1" unit="kg" food="butternut squash">1 kg butternut squash</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="20" unit="g" food="ginger">20 g ginger</ingredient>
      <ingredient quantity="2" unit="tbsp" food="vegetable oil">2 tbsp vegetable oil</ingredient>
      <ingredient quantity="70" unit="cl" food="vegetable stock">70 cl vegetable stock</ingredient>
      <ingredient quantity="25" unit="cl" food="coconut milk">25 cl coconut milk</ingredient>
      <ingredient quantity="1" unit="tbsp" food="lime juice">1 tbsp lime juice</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion and ginger and soften them in the vegetable oil.</step>
      <step>Peel and cut up the butternut squash, add it with the vegetable stock and salt, and simmer for 25 minutes.</step>
      <step>Blend with the coconut milk and lime juice.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Mushroom Soup</title>
    <ingredients>
      <ingredient quantity="500" unit="g" food="mushroom">500 g mushrooms</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="40" unit="g" food="butter">40 g butter</ingredient>
      <ingredient quantity="2" unit="tbsp" food="flour">2 tbsp flour</ingredient>
      <ingredient quantity="80" unit="cl" food="vegetable stock">80 cl vegetable stock</ingredient>
      <ingredient quantity="12" unit="cl" food="heavy cream">12 cl heavy cream</ingredient>
      <ingredient quantity="1" unit="tsp" food="thyme">1 tsp thyme</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the mushrooms and onion and fry them in the butter for 12 minutes.</step>
      <step>Stir in the flour, then the vegetable stock, thyme and salt, and simmer for 15 minutes.</step>
      <step>Add the heavy cream and blend.</step>
    </preparation>
  </recipe>
  <recipe kind="soup" servings="4">
    <title>Miso Soup</title>
    <ingredients>
      <ingredient quantity="80" unit="cl" food="dashi">80 cl dashi</ingredient>
      <ingredient quantity="3" unit="tbsp" food="miso">3 tbsp miso</ingredient>
      <ingredient quantity="200" unit="g" food="silken tofu">200 g silken tofu</ingredient>
      <ingredient quantity="2" unit="" food="green onion">2 green onions</ingredient>
    </ingredients>
    <preparation>
      <step>Heat the dashi until it barely simmers.</step>
      <step>Dice the silken tofu and warm it in the pan for 2 minutes.</step>
      <step>Take off the heat, whisk in the miso and garnish with the sliced green onions.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Spaghetti Carbonara</title>
    <ingredients>
      <ingredient quantity="400" unit="g" food="spaghetti">400 g spaghetti</ingredient>
      <ingredient quantity="150" unit="g" food="pancetta">150 g pancetta</ingredient>
      <ingredient quantity="4" unit="" food="egg">4 eggs</ingredient>
      <ingredient quantity="80" unit="g" food="parmesan cheese">80 g grated Parmesan</ingredient>
      <ingredient quantity="1" unit="tsp" food="black pepper">1 tsp black pepper</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the spaghetti until just tender, keeping a ladle of the cooking liquid.</step>
      <step>Dice the pancetta and fry it until crisp.</step>
      <step>Beat the eggs with the Parmesan and black pepper.</step>
      <step>Toss everything in the hot pan off the heat, with the cooking liquid, until the sauce thickens.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Spaghetti Bolognese</title>
    <ingredients>
      <ingredient quantity="400" unit="g" food="spaghetti">400 g spaghetti</ingredient>
      <ingredient quantity="500" unit="g" food="ground beef">500 g ground beef</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="1" unit="" food="carrot">1 carrot</ingredient>
      <ingredient quantity="1" unit="stalk" food="celery">1 stalk of celery</ingredient>
      <ingredient quantity="800" unit="g" food="tomato">800 g tomatoes</ingredient>
      <ingredient quantity="15" unit="cl" food="red wine">15 cl red wine</ingredient>
      <ingredient quantity="2" unit="tbsp" food="olive oil">2 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
      <ingredient quantity="40" unit="g" food="parmesan cheese">40 g grated Parmesan</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion, carrot and celery finely and soften them in the olive oil.</step>
      <step>Add the ground beef and fry until well browned.</step>
      <step>Add the red wine, chopped tomatoes and salt, and simmer for 90 minutes.</step>
      <step>Boil the spaghetti until just tender, toss with the sauce and sprinkle with the Parmesan.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Penne all'Arrabbiata</title>
    <ingredients>
      <ingredient quantity="400" unit="g" food="penne">400 g penne</ingredient>
      <ingredient quantity="800" unit="g" food="tomato">800 g tomatoes</ingredient>
      <ingredient quantity="3" unit="clove" food="garlic">3 cloves of garlic</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="cayenne pepper">1/2 tsp cayenne pepper</ingredient>
      <ingredient quantity="4" unit="tbsp" food="olive oil">4 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="tbsp" food="parsley">2 tbsp parsley</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the garlic and fry it gently in the olive oil with the cayenne pepper.</step>
      <step>Add the chopped tomatoes and salt, and simmer for 20 minutes.</step>
      <step>Boil the penne until just tender, toss with the sauce and garnish with the parsley.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Macaroni and Cheese</title>
    <ingredients>
      <ingredient quantity="350" unit="g" food="macaroni">350 g macaroni</ingredient>
      <ingredient quantity="40" unit="g" food="butter">40 g butter</ingredient>
      <ingredient quantity="40" unit="g" food="flour">40 g flour</ingredient>
      <ingredient quantity="70" unit="cl" food="milk">70 cl milk</ingredient>
      <ingredient quantity="250" unit="g" food="cheddar">250 g cheddar</ingredient>
      <ingredient quantity="2" unit="tsp" food="dijon mustard">2 tsp Dijon mustard</ingredient>
      <ingredient quantity="40" unit="g" food="breadcrumb">40 g breadcrumbs</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the macaroni until almost tender and drain.</step>
      <step>Melt the butter, stir in the flour, then whisk in the milk and simmer for 5 minutes.</step>
      <step>Stir in the cheddar, Dijon mustard, salt and macaroni.</step>
      <step>Tip into a dish, cover with the breadcrumbs and bake at 200 °C for 20 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Mushroom Risotto</title>
    <ingredients>
      <ingredient quantity="300" unit="g" food="risotto rice">300 g risotto rice</ingredient>
      <ingredient quantity="400" unit="g" food="mushroom">400 g mushrooms</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="12" unit="cl" food="dry white wine">12 cl dry white wine</ingredient>
      <ingredient quantity="110" unit="cl" food="vegetable stock">110 cl vegetable stock</ingredient>
      <ingredient quantity="60" unit="g" food="butter">60 g butter</ingredient>
      <ingredient quantity="60" unit="g" food="parmesan cheese">60 g grated Parmesan</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the mushrooms, brown them in a third of the butter and set aside.</step>
      <step>Chop the onion and soften it in another third, then stir in the risotto rice and dry white wine.</step>
      <step>Add the hot vegetable stock a ladle at a time, stirring, for 18 minutes.</step>
      <step>Beat in the mushrooms, the Parmesan and the rest of the butter.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Chicken Curry</title>
    <ingredients>
      <ingredient quantity="600" unit="g" food="chicken thigh">600 g boneless chicken thighs</ingredient>
      <ingredient quantity="2" unit="" food="onion">2 onions</ingredient>
      <ingredient quantity="3" unit="clove" food="garlic">3 cloves of garlic</ingredient>
      <ingredient quantity="20" unit="g" food="ginger">20 g ginger</ingredient>
      <ingredient quantity="2" unit="tbsp" food="curry powder">2 tbsp curry powder</ingredient>
      <ingredient quantity="400" unit="g" food="tomato">400 g tomatoes</ingredient>
      <ingredient quantity="25" unit="cl" food="coconut milk">25 cl coconut milk</ingredient>
      <ingredient quantity="3" unit="tbsp" food="vegetable oil">3 tbsp vegetable oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
      <ingredient quantity="300" unit="g" food="basmati rice">300 g basmati rice</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onions, garlic and ginger and fry them in the vegetable oil for 10 minutes.</step>
      <step>Cut up the chicken thighs, add them with the curry powder and salt, and fry for 5 minutes.</step>
      <step>Add the chopped tomatoes and coconut milk, and simmer for 25 minutes, until cooked through.</step>
      <step>Boil the basmati rice until tender and serve alongside.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Chana Masala</title>
    <ingredients>
      <ingredient quantity="480" unit="g" food="chickpea">480 g cooked chickpeas</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="3" unit="clove" food="garlic">3 cloves of garlic</ingredient>
      <ingredient quantity="20" unit="g" food="ginger">20 g ginger</ingredient>
      <ingredient quantity="400" unit="g" food="tomato">400 g tomatoes</ingredient>
      <ingredient quantity="2" unit="tsp" food="garam masala">2 tsp garam masala</ingredient>
      <ingredient quantity="1" unit="tsp" food="cumin">1 tsp cumin</ingredient>
      <ingredient quantity="3" unit="tbsp" food="vegetable oil">3 tbsp vegetable oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
      <ingredient quantity="2" unit="tbsp" food="cilantro">2 tbsp cilantro</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion, garlic and ginger and fry them in the vegetable oil until golden.</step>
      <step>Stir in the garam masala, cumin, salt and chopped tomatoes, and cook for 10 minutes.</step>
      <step>Add the chickpeas, simmer for 15 minutes and garnish with the cilantro.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Chili con Carne</title>
    <ingredients>
      <ingredient quantity="500" unit="g" food="ground beef">500 g ground beef</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="1" unit="" food="red bell pepper">1 red bell pepper</ingredient>
      <ingredient quantity="2" unit="clove" food="garlic">2 cloves of garlic</ingredient>
      <ingredient quantity="1" unit="tbsp" food="chili powder">1 tbsp chili powder</ingredient>
      <ingredient quantity="2" unit="tsp" food="cumin">2 tsp cumin</ingredient>
      <ingredient quantity="800" unit="g" food="tomato">800 g tomatoes</ingredient>
      <ingredient quantity="480" unit="g" food="kidney bean">480 g cooked kidney beans</ingredient>
      <ingredient quantity="2" unit="tbsp" food="vegetable oil">2 tbsp vegetable oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion, red bell pepper and garlic and soften them in the vegetable oil.</step>
      <step>Add the ground beef, chili powder and cumin, and fry until well browned.</step>
      <step>Add the chopped tomatoes and salt, and simmer for 45 minutes.</step>
      <step>Stir in the kidney beans and simmer for 15 minutes more.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Beef Stew</title>
    <ingredients>
      <ingredient quantity="800" unit="g" food="stew beef">800 g stewing beef</ingredient>
      <ingredient quantity="2" unit="tbsp" food="flour">2 tbsp flour</ingredient>
      <ingredient quantity="3" unit="tbsp" food="vegetable oil">3 tbsp vegetable oil</ingredient>
      <ingredient quantity="2" unit="" food="onion">2 onions</ingredient>
      <ingredient quantity="4" unit="" food="carrot">4 carrots</ingredient>
      <ingredient quantity="500" unit="g" food="potato">500 g potatoes</ingredient>
      <ingredient quantity="25" unit="cl" food="red wine">25 cl red wine</ingredient>
      <ingredient quantity="50" unit="cl" food="beef stock">50 cl beef stock</ingredient>
      <ingredient quantity="1" unit="tsp" food="thyme">1 tsp thyme</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Cut up the stewing beef, toss it in the flour and salt, and brown it in the vegetable oil.</step>
      <step>Add the sliced onions, red wine, beef stock and thyme, cover and simmer for 90 minutes.</step>
      <step>Cut up the carrots and potatoes, add them and simmer for 45 minutes more.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Roast Chicken</title>
    <ingredients>
      <ingredient quantity="1.6" unit="kg" food="chicken">1.6 kg chicken</ingredient>
      <ingredient quantity="40" unit="g" food="butter">40 g butter</ingredient>
      <ingredient quantity="1" unit="" food="lemon">1 lemon</ingredient>
      <ingredient quantity="4" unit="clove" food="garlic">4 cloves of garlic</ingredient>
      <ingredient quantity="4" unit="sprig" food="thyme">4 sprigs of thyme</ingredient>
      <ingredient quantity="800" unit="g" food="potato">800 g potatoes</ingredient>
      <ingredient quantity="2" unit="tsp" food="salt">2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Rub the chicken with the butter and salt.</step>
      <step>Cut up the potatoes and lemon and spread them in a roasting tin with the garlic and thyme.</step>
      <step>Set the chicken on top and roast at 200 °C for 80 minutes, until it reaches 74 °C at the thickest part.</step>
      <step>Rest for 15 minutes before carving.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Baked Salmon</title>
    <ingredients>
      <ingredient quantity="600" unit="g" food="salmon">600 g salmon</ingredient>
      <ingredient quantity="400" unit="g" food="asparagus">400 g asparagus</ingredient>
      <ingredient quantity="2" unit="tbsp" food="olive oil">2 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lemon juice">2 tbsp lemon juice</ingredient>
      <ingredient quantity="2" unit="tbsp" food="dill">2 tbsp dill</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the salmon into four portions and lay them on a tray with the asparagus.</step>
      <step>Sprinkle with the olive oil and salt, and bake at 200 °C for 12 to 15 minutes, until cooked through.</step>
      <step>Finish with the lemon juice and dill.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Garlic Shrimp</title>
    <ingredients>
      <ingredient quantity="500" unit="g" food="shrimp">500 g peeled shrimp</ingredient>
      <ingredient quantity="6" unit="clove" food="garlic">6 cloves of garlic</ingredient>
      <ingredient quantity="8" unit="tbsp" food="olive oil">8 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="paprika">1 tsp paprika</ingredient>
      <ingredient quantity="2" unit="tbsp" food="parsley">2 tbsp parsley</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
      <ingredient quantity="1" unit="" food="baguette">1 baguette</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the garlic and fry it gently in the olive oil until pale gold.</step>
      <step>Add the shrimp, paprika and salt, and fry for 4 minutes, until cooked through.</step>
      <step>Sprinkle with the parsley and serve with the baguette.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Tofu Stir-Fry</title>
    <ingredients>
      <ingredient quantity="400" unit="g" food="firm tofu">400 g firm tofu</ingredient>
      <ingredient quantity="300" unit="g" food="broccoli">300 g broccoli</ingredient>
      <ingredient quantity="1" unit="" food="red bell pepper">1 red bell pepper</ingredient>
      <ingredient quantity="2" unit="clove" food="garlic">2 cloves of garlic</ingredient>
      <ingredient quantity="15" unit="g" food="ginger">15 g ginger</ingredient>
      <ingredient quantity="4" unit="tbsp" food="soy sauce">4 tbsp soy sauce</ingredient>
      <ingredient quantity="3" unit="tbsp" food="vegetable oil">3 tbsp vegetable oil</ingredient>
      <ingredient quantity="2" unit="tsp" food="sesame oil">2 tsp sesame oil</ingredient>
      <ingredient quantity="300" unit="g" food="jasmine rice">300 g jasmine rice</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the jasmine rice until tender.</step>
      <step>Dice the firm tofu and fry it in the vegetable oil for 8 minutes, until golden.</step>
      <step>Cut up the broccoli, red bell pepper, garlic and ginger, add them and stir-fry for 5 minutes.</step>
      <step>Toss with the soy sauce and sesame oil, and serve on the jasmine rice.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Ratatouille</title>
    <ingredients>
      <ingredient quantity="1" unit="" food="eggplant">1 eggplant</ingredient>
      <ingredient quantity="2" unit="" food="zucchini">2 zucchini</ingredient>
      <ingredient quantity="2" unit="" food="red bell pepper">2 red bell peppers</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="3" unit="clove" food="garlic">3 cloves of garlic</ingredient>
      <ingredient quantity="600" unit="g" food="tomato">600 g tomatoes</ingredient>
      <ingredient quantity="6" unit="tbsp" food="olive oil">6 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="thyme">1 tsp thyme</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the eggplant, zucchini, red bell peppers and onion into chunks.</step>
      <step>Brown them in batches in the olive oil.</step>
      <step>Return them to the pan with the chopped garlic and tomatoes, the thyme and the salt.</step>
      <step>Simmer gently for 35 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Shakshuka</title>
    <ingredients>
      <ingredient quantity="6" unit="" food="egg">6 eggs</ingredient>
      <ingredient quantity="800" unit="g" food="tomato">800 g tomatoes</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="1" unit="" food="red bell pepper">1 red bell pepper</ingredient>
      <ingredient quantity="2" unit="clove" food="garlic">2 cloves of garlic</ingredient>
      <ingredient quantity="2" unit="tsp" food="paprika">2 tsp paprika</ingredient>
      <ingredient quantity="1" unit="tsp" food="cumin">1 tsp cumin</ingredient>
      <ingredient quantity="3" unit="tbsp" food="olive oil">3 tbsp olive oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion, red bell pepper and garlic and soften them in the olive oil.</step>
      <step>Add the paprika, cumin, salt and chopped tomatoes, and simmer for 15 minutes.</step>
      <step>Crack the eggs into hollows in the sauce, cover and cook for 7 minutes, until set.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Pork Chops with Apples</title>
    <ingredients>
      <ingredient quantity="4" unit="" food="pork chop">4 pork chops</ingredient>
      <ingredient quantity="2" unit="" food="apple">2 apples</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="30" unit="g" food="butter">30 g butter</ingredient>
      <ingredient quantity="15" unit="cl" food="apple juice">15 cl apple juice</ingredient>
      <ingredient quantity="6" unit="leaf" food="sage">6 leaves of sage</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Season the pork chops with the salt, brown them in the butter for 4 minutes a side and set aside.</step>
      <step>Slice the apples and onion and fry them in the same pan for 6 minutes.</step>
      <step>Add the apple juice, sage and pork chops, and simmer for 6 minutes, until cooked through.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="4">
    <title>Chocolate Mousse</title>
    <ingredients>
      <ingredient quantity="150" unit="g" food="dark chocolate">150 g dark chocolate</ingredient>
      <ingredient quantity="4" unit="" food="egg">4 pasteurised eggs</ingredient>
      <ingredient quantity="30" unit="g" food="sugar">30 g sugar</ingredient>
      <ingredient quantity="30" unit="g" food="butter">30 g butter</ingredient>
    </ingredients>
    <preparation>
      <step>Melt the dark chocolate with the butter over very low heat and let it cool a little.</step>
      <step>Separate the eggs and stir the yolks into the pan.</step>
      <step>Whisk the whites with the sugar to soft peaks and fold them in.</step>
      <step>Spoon into four glasses and chill for 4 hours.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="6">
    <title>Apple Crumble</title>
    <ingredients>
      <ingredient quantity="900" unit="g" food="apple">900 g apples</ingredient>
      <ingredient quantity="180" unit="g" food="flour">180 g flour</ingredient>
      <ingredient quantity="120" unit="g" food="butter">120 g butter</ingredient>
      <ingredient quantity="120" unit="g" food="brown sugar">120 g brown sugar</ingredient>
      <ingredient quantity="1" unit="tsp" food="cinnamon">1 tsp cinnamon</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the flesh of the apples into chunks and toss in a baking dish with the cinnamon and a quarter of the brown sugar.</step>
      <step>Rub the cold butter into the flour, then mix in the rest of the brown sugar.</step>
      <step>Scatter this over the dish and bake at 190 °C for 40 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="6">
    <title>Tiramisu</title>
    <ingredients>
      <ingredient quantity="250" unit="g" food="mascarpone">250 g mascarpone</ingredient>
      <ingredient quantity="3" unit="" food="egg">3 pasteurised eggs</ingredient>
      <ingredient quantity="70" unit="g" food="sugar">70 g sugar</ingredient>
      <ingredient quantity="20" unit="" food="ladyfinger">20 ladyfingers</ingredient>
      <ingredient quantity="25" unit="cl" food="espresso">25 cl espresso</ingredient>
      <ingredient quantity="3" unit="cl" food="marsala">3 cl Marsala</ingredient>
      <ingredient quantity="1" unit="tbsp" food="cocoa">1 tbsp cocoa</ingredient>
    </ingredients>
    <preparation>
      <step>Separate the eggs, beat the yolks with the sugar until pale and mix in the mascarpone.</step>
      <step>Whisk the whites to firm peaks and fold them in.</step>
      <step>Dip the ladyfingers in the cooled espresso mixed with the Marsala, and layer them with the mixture in a dish.</step>
      <step>Chill for 6 hours and dust with the cocoa.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="4">
    <title>Crêpes</title>
    <ingredients>
      <ingredient quantity="125" unit="g" food="flour">125 g flour</ingredient>
      <ingredient quantity="2" unit="" food="egg">2 eggs</ingredient>
      <ingredient quantity="30" unit="cl" food="milk">30 cl milk</ingredient>
      <ingredient quantity="30" unit="g" food="butter">30 g butter</ingredient>
      <ingredient quantity="3" unit="tbsp" food="sugar">3 tbsp sugar</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lemon juice">2 tbsp lemon juice</ingredient>
    </ingredients>
    <preparation>
      <step>Whisk the flour, eggs and milk until smooth and rest for 30 minutes.</step>
      <step>Melt a little of the butter in a hot pan, swirl in a thin layer of batter and cook for a minute a side.</step>
      <step>Repeat with the rest, and sprinkle each with the sugar and lemon juice.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="4">
    <title>Panna Cotta with Raspberries</title>
    <ingredients>
      <ingredient quantity="40" unit="cl" food="heavy cream">40 cl heavy cream</ingredient>
      <ingredient quantity="10" unit="cl" food="milk">10 cl milk</ingredient>
      <ingredient quantity="60" unit="g" food="sugar">60 g sugar</ingredient>
      <ingredient quantity="2" unit="tsp" food="gelatin">2 tsp gelatin</ingredient>
      <ingredient quantity="1" unit="" food="vanilla bean">1 vanilla bean</ingredient>
      <ingredient quantity="150" unit="g" food="raspberry">150 g raspberries</ingredient>
    </ingredients>
    <preparation>
      <step>Sprinkle the gelatin over the cold milk and leave for 5 minutes.</step>
      <step>Heat the heavy cream with the sugar and the split vanilla bean until it steams, then stir in the milk.</step>
      <step>Strain into four moulds and chill for 5 hours.</step>
      <step>Serve with the raspberries.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="4">
    <title>Rice Pudding</title>
    <ingredients>
      <ingredient quantity="100" unit="g" food="short-grain rice">100 g short-grain rice</ingredient>
      <ingredient quantity="90" unit="cl" food="milk">90 cl milk</ingredient>
      <ingredient quantity="50" unit="g" food="sugar">50 g sugar</ingredient>
      <ingredient quantity="50" unit="g" food="raisin">50 g raisins</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="cinnamon">1/2 tsp cinnamon</ingredient>
    </ingredients>
    <preparation>
      <step>Simmer the short-grain rice in the milk for 35 minutes, stirring often.</step>
      <step>Stir in the sugar and raisins and cook for 5 minutes more.</step>
      <step>Serve warm or cold, dusted with the cinnamon.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="12">
    <title>Brownies</title>
    <ingredients>
      <ingredient quantity="200" unit="g" food="dark chocolate">200 g dark chocolate</ingredient>
      <ingredient quantity="170" unit="g" food="butter">170 g butter</ingredient>
      <ingredient quantity="250" unit="g" food="sugar">250 g sugar</ingredient>
      <ingredient quantity="3" unit="" food="egg">3 eggs</ingredient>
      <ingredient quantity="100" unit="g" food="flour">100 g flour</ingredient>
      <ingredient quantity="80" unit="g" food="walnut">80 g walnuts</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
    </ingredients>
    <preparation>
      <step>Melt the dark chocolate with the butter over very low heat.</step>
      <step>Beat the eggs with the sugar, then fold in the melted mixture, flour, salt and walnuts.</step>
      <step>Bake in a lined 20 cm square tin at 180 °C for 28 minutes.</step>
      <step>Cool before cutting.</step>
    </preparation>
  </recipe>
  <recipe kind="dessert" servings="4">
    <title>Strawberry Sorbet</title>
    <ingredients>
      <ingredient quantity="600" unit="g" food="strawberry">600 g strawberries</ingredient>
      <ingredient quantity="140" unit="g" food="sugar">140 g sugar</ingredient>
      <ingredient quantity="12" unit="cl" food="water">12 cl water</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lemon juice">2 tbsp lemon juice</ingredient>
    </ingredients>
    <preparation>
      <step>Simmer the sugar in the water until it dissolves, then cool.</step>
      <step>Blend with the strawberries and lemon juice, and sieve.</step>
      <step>Churn until firm, or freeze for 4 hours and beat every 30 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="breakfast" servings="4">
    <title>Pancakes</title>
    <ingredients>
      <ingredient quantity="200" unit="g" food="flour">200 g flour</ingredient>
      <ingredient quantity="2" unit="tsp" food="baking powder">2 tsp baking powder</ingredient>
      <ingredient quantity="2" unit="tbsp" food="sugar">2 tbsp sugar</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="2" unit="" food="egg">2 eggs</ingredient>
      <ingredient quantity="25" unit="cl" food="milk">25 cl milk</ingredient>
      <ingredient quantity="40" unit="g" food="butter">40 g butter</ingredient>
    </ingredients>
    <preparation>
      <step>Mix the flour, baking powder, sugar and salt.</step>
      <step>Melt half of the butter, and whisk it in with the eggs and milk.</step>
      <step>Heat a frying pan with a little of the remaining butter.</step>
      <step>Fry small ladlefuls for 2 minutes a side, turning them when bubbles show.</step>
    </preparation>
  </recipe>
  <recipe kind="breakfast" servings="2">
    <title>French Toast</title>
    <ingredients>
      <ingredient quantity="4" unit="slice" food="white bread">4 slices of white bread</ingredient>
      <ingredient quantity="2" unit="" food="egg">2 eggs</ingredient>
      <ingredient quantity="12" unit="cl" food="milk">12 cl milk</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="cinnamon">1/2 tsp cinnamon</ingredient>
      <ingredient quantity="20" unit="g" food="butter">20 g butter</ingredient>
      <ingredient quantity="2" unit="tbsp" food="maple syrup">2 tbsp maple syrup</ingredient>
    </ingredients>
    <preparation>
      <step>Whisk the eggs with the milk and cinnamon.</step>
      <step>Soak the bread in this for 30 seconds a side.</step>
      <step>Fry it in the butter for 3 minutes a side, until golden.</step>
      <step>Serve with the maple syrup.</step>
    </preparation>
  </recipe>
  <recipe kind="breakfast" servings="2">
    <title>Scrambled Eggs</title>
    <ingredients>
      <ingredient quantity="4" unit="" food="egg">4 eggs</ingredient>
      <ingredient quantity="2" unit="tbsp" food="milk">2 tbsp milk</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="20" unit="g" food="butter">20 g butter</ingredient>
      <ingredient quantity="1" unit="tbsp" food="chive">1 tbsp chives</ingredient>
    </ingredients>
    <preparation>
      <step>Beat the eggs with the milk and salt.</step>
      <step>Melt the butter in a pan over low heat.</step>
      <step>Pour in the mixture, and stir for 3 minutes, until just set.</step>
      <step>Scatter the chives over it.</step>
    </preparation>
  </recipe>
  <recipe kind="breakfast" servings="1">
    <title>Cheese Omelette</title>
    <ingredients>
      <ingredient quantity="3" unit="" food="egg">3 eggs</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="1" unit="pinch" food="black pepper">1 pinch of black pepper</ingredient>
      <ingredient quantity="10" unit="g" food="butter">10 g butter</ingredient>
      <ingredient quantity="40" unit="g" food="cheddar">40 g cheddar</ingredient>
    </ingredients>
    <preparation>
      <step>Beat the eggs with the salt and black pepper.</step>
      <step>Melt the butter in a frying pan, pour in the mixture, and cook for 2 minutes, drawing in the edges.</step>
      <step>Grate the cheddar over it, fold it in half and serve.</step>
    </preparation>
  </recipe>
  <recipe kind="breakfast" servings="2">
    <title>Porridge</title>
    <ingredients>
      <ingredient quantity="100" unit="g" food="rolled oat">100 g rolled oats</ingredient>
      <ingredient quantity="50" unit="cl" food="milk">50 cl milk</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="1" unit="" food="banana">1 banana</ingredient>
      <ingredient quantity="1" unit="tbsp" food="honey">1 tbsp honey</ingredient>
    </ingredients>
    <preparation>
      <step>Simmer the rolled oats with the milk and salt for 6 minutes, stirring often.</step>
      <step>Slice the banana.</step>
      <step>Pour into bowls, and top with the banana and honey.</step>
    </preparation>
  </recipe>
  <recipe kind="breakfast" servings="2">
    <title>Bircher Muesli</title>
    <ingredients>
      <ingredient quantity="100" unit="g" food="rolled oat">100 g rolled oats</ingredient>
      <ingredient quantity="15" unit="cl" food="apple juice">15 cl apple juice</ingredient>
      <ingredient quantity="1" unit="" food="apple">1 apple</ingredient>
      <ingredient quantity="150" unit="g" food="yogurt">150 g yogurt</ingredient>
      <ingredient quantity="30" unit="g" food="hazelnut">30 g hazelnuts</ingredient>
    </ingredients>
    <preparation>
      <step>Soak the rolled oats in the apple juice overnight in the fridge.</step>
      <step>Grate the apple, and stir it in with the yogurt.</step>
      <step>Chop the hazelnuts and scatter them on top.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="2">
    <title>Egg Fried Rice</title>
    <ingredients>
      <ingredient quantity="150" unit="g" food="rice">150 g rice</ingredient>
      <ingredient quantity="2" unit="tbsp" food="vegetable oil">2 tbsp vegetable oil</ingredient>
      <ingredient quantity="3" unit="" food="green onion">3 green onions</ingredient>
      <ingredient quantity="100" unit="g" food="pea">100 g peas</ingredient>
      <ingredient quantity="3" unit="" food="egg">3 eggs</ingredient>
      <ingredient quantity="2" unit="tbsp" food="soy sauce">2 tbsp soy sauce</ingredient>
    </ingredients>
    <preparation>
      <step>Boil the rice for 12 minutes, drain it and spread it out to cool quickly.</step>
      <step>Slice the green onions, and fry them in the vegetable oil with the peas for 2 minutes.</step>
      <step>Beat the eggs, add them and stir until set.</step>
      <step>Add the rice and soy sauce, and fry over high heat for 4 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Cottage Pie</title>
    <ingredients>
      <ingredient quantity="900" unit="g" food="potato">900 g potatoes</ingredient>
      <ingredient quantity="50" unit="g" food="butter">50 g butter</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="2" unit="" food="carrot">2 carrots</ingredient>
      <ingredient quantity="500" unit="g" food="ground beef">500 g ground beef</ingredient>
      <ingredient quantity="2" unit="tbsp" food="tomato paste">2 tbsp tomato paste</ingredient>
      <ingredient quantity="30" unit="cl" food="beef stock">30 cl beef stock</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Peel the potatoes, boil them for 20 minutes, and mash them with the butter and half of the salt.</step>
      <step>Chop the onion and carrots, and brown them with the ground beef for 10 minutes.</step>
      <step>Add the tomato paste, beef stock and remaining salt, and simmer for 20 minutes.</step>
      <step>Tip into a dish, cover with the potatoes, and bake at 200 °C for 25 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Spanish Omelette</title>
    <ingredients>
      <ingredient quantity="600" unit="g" food="potato">600 g potatoes</ingredient>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="10" unit="cl" food="olive oil">10 cl olive oil</ingredient>
      <ingredient quantity="6" unit="" food="egg">6 eggs</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Peel the potatoes and onion, and slice them thinly.</step>
      <step>Cook them gently in the olive oil for 20 minutes, until soft, and drain them.</step>
      <step>Beat the eggs with the salt, and stir in the potatoes and onion.</step>
      <step>Cook in the same pan over low heat for 8 minutes, turn with a plate, and cook for 4 minutes more.</step>
    </preparation>
  </recipe>
  <recipe kind="main" servings="4">
    <title>Black Bean Tacos</title>
    <ingredients>
      <ingredient quantity="1" unit="" food="onion">1 onion</ingredient>
      <ingredient quantity="1" unit="tbsp" food="vegetable oil">1 tbsp vegetable oil</ingredient>
      <ingredient quantity="1" unit="tsp" food="cumin">1 tsp cumin</ingredient>
      <ingredient quantity="480" unit="g" food="black bean">480 g black beans, cooked</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
      <ingredient quantity="8" unit="" food="corn tortilla">8 corn tortillas</ingredient>
      <ingredient quantity="1" unit="" food="avocado">1 avocado</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lime juice">2 tbsp lime juice</ingredient>
    </ingredients>
    <preparation>
      <step>Chop the onion, and fry it in the vegetable oil for 5 minutes.</step>
      <step>Add the cumin, black beans and salt, and cook for 5 minutes, crushing them a little.</step>
      <step>Warm the corn tortillas in a dry pan.</step>
      <step>Slice the avocado, share everything among the corn tortillas, and finish with the lime juice.</step>
    </preparation>
  </recipe>
  <recipe kind="side" servings="4">
    <title>Roast Potatoes</title>
    <ingredients>
      <ingredient quantity="1" unit="kg" food="potato">1 kg potatoes</ingredient>
      <ingredient quantity="4" unit="tbsp" food="olive oil">4 tbsp olive oil</ingredient>
      <ingredient quantity="2" unit="sprig" food="rosemary">2 sprigs of rosemary</ingredient>
      <ingredient quantity="1" unit="tsp" food="salt">1 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Peel and quarter the potatoes, and boil them for 8 minutes.</step>
      <step>Drain them, and shake the pan to roughen them.</step>
      <step>Toss with the olive oil, rosemary and salt.</step>
      <step>Roast at 210 °C for 45 minutes, turning once.</step>
    </preparation>
  </recipe>
  <recipe kind="side" servings="4">
    <title>Glazed Carrots</title>
    <ingredients>
      <ingredient quantity="600" unit="g" food="carrot">600 g carrots</ingredient>
      <ingredient quantity="25" unit="g" food="butter">25 g butter</ingredient>
      <ingredient quantity="1" unit="tbsp" food="honey">1 tbsp honey</ingredient>
      <ingredient quantity="15" unit="cl" food="water">15 cl water</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="1" unit="tbsp" food="parsley">1 tbsp parsley</ingredient>
    </ingredients>
    <preparation>
      <step>Peel and slice the carrots.</step>
      <step>Simmer them uncovered with the butter, honey, water and salt for 15 minutes, until tender and glossy.</step>
      <step>Chop the parsley and scatter it over.</step>
    </preparation>
  </recipe>
  <recipe kind="snack" servings="4">
    <title>Guacamole</title>
    <ingredients>
      <ingredient quantity="3" unit="" food="avocado">3 avocados</ingredient>
      <ingredient quantity="1" unit="" food="tomato">1 tomato</ingredient>
      <ingredient quantity="0.5" unit="" food="red onion">1/2 red onion</ingredient>
      <ingredient quantity="2" unit="tbsp" food="cilantro">2 tbsp cilantro</ingredient>
      <ingredient quantity="2" unit="tbsp" food="lime juice">2 tbsp lime juice</ingredient>
      <ingredient quantity="0.5" unit="tsp" food="salt">1/2 tsp salt</ingredient>
    </ingredients>
    <preparation>
      <step>Mash the avocados with the lime juice and salt.</step>
      <step>Finely chop the tomato, red onion and cilantro, and stir them in.</step>
    </preparation>
  </recipe>
  <recipe kind="bread" servings="8">
    <title>Scones</title>
    <ingredients>
      <ingredient quantity="350" unit="g" food="flour">350 g flour</ingredient>
      <ingredient quantity="1" unit="tbsp" food="baking powder">1 tbsp baking powder</ingredient>
      <ingredient quantity="3" unit="tbsp" food="sugar">3 tbsp sugar</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="85" unit="g" food="butter">85 g butter</ingredient>
      <ingredient quantity="19" unit="cl" food="milk">19 cl milk</ingredient>
    </ingredients>
    <preparation>
      <step>Mix the flour, baking powder, sugar and salt, and rub in the butter.</step>
      <step>Stir in the milk, and pat the dough out 3 cm thick.</step>
      <step>Cut it into rounds, and bake on a lined tray at 220 °C for 12 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="bread" servings="10">
    <title>Banana Bread</title>
    <ingredients>
      <ingredient quantity="3" unit="" food="banana">3 bananas</ingredient>
      <ingredient quantity="100" unit="g" food="butter">100 g butter</ingredient>
      <ingredient quantity="130" unit="g" food="brown sugar">130 g brown sugar</ingredient>
      <ingredient quantity="2" unit="" food="egg">2 eggs</ingredient>
      <ingredient quantity="220" unit="g" food="flour">220 g flour</ingredient>
      <ingredient quantity="2" unit="tsp" food="baking powder">2 tsp baking powder</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
    </ingredients>
    <preparation>
      <step>Mash the bananas, and melt the butter.</step>
      <step>Beat them with the brown sugar and eggs.</step>
      <step>Fold in the flour, baking powder and salt.</step>
      <step>Bake in a lined loaf tin at 175 °C for 55 minutes.</step>
    </preparation>
  </recipe>
</recipes>
