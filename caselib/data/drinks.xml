<?xml version="1.0" encoding="utf-8"?>
<!-- Classic drinks, with and without alcohol. Each makes one glass unless its steps say otherwise.
     Model-written for softchef, and not tested in a kitchen. -->
<recipes>
  <recipe kind="drink" servings="1">
    <title>Negroni</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="gin">3 cl gin</ingredient>
      <ingredient quantity="3" unit="cl" food="campari">3 cl Campari</ingredient>
      <ingredient quantity="3" unit="cl" food="sweet vermouth">3 cl sweet vermouth</ingredient>
      <ingredient quantity="5" unit="" food="ice cube">5 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="orange">1 slice of orange</ingredient>
    </ingredients>
    <preparation>
      <step>Put the ice in a tumbler and pour in the gin, Campari and sweet vermouth.</step>
      <step>Stir for 20 seconds and garnish with the orange slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Dry Martini</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="gin">6 cl gin</ingredient>
      <ingredient quantity="1" unit="cl" food="dry vermouth">1 cl dry vermouth</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="" food="green olive">1 green olive</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the gin and dry vermouth with the ice for 30 seconds.</step>
      <step>Strain into a chilled stemmed glass and garnish with the green olive.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Gin and Tonic</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="gin">5 cl gin</ingredient>
      <ingredient quantity="15" unit="cl" food="tonic water">15 cl tonic water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="wedge" food="lime">1 wedge of lime</ingredient>
    </ingredients>
    <preparation>
      <step>Fill a tall glass with the ice and add the gin.</step>
      <step>Pour in the tonic water, stir once and garnish with the lime wedge.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Tom Collins</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="gin">4.5 cl gin</ingredient>
      <ingredient quantity="3" unit="cl" food="lemon juice">3 cl lemon juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="simple syrup">1.5 cl simple syrup</ingredient>
      <ingredient quantity="6" unit="cl" food="soda water">6 cl soda water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="lemon">1 slice of lemon</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the gin, lemon juice and simple syrup with the ice in a tall glass.</step>
      <step>Top with the soda water and garnish with the lemon slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Gimlet</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="gin">6 cl gin</ingredient>
      <ingredient quantity="2" unit="cl" food="lime juice">2 cl lime juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, lime juice and simple syrup with the ice for 15 seconds.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Gin Fizz</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="gin">4.5 cl gin</ingredient>
      <ingredient quantity="3" unit="cl" food="lemon juice">3 cl lemon juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="simple syrup">1.5 cl simple syrup</ingredient>
      <ingredient quantity="8" unit="cl" food="soda water">8 cl soda water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, lemon juice and simple syrup hard with the ice.</step>
      <step>Strain into a chilled tall glass and top with the soda water.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>French 75</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="gin">3 cl gin</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lemon juice">1.5 cl lemon juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="simple syrup">1.5 cl simple syrup</ingredient>
      <ingredient quantity="6" unit="cl" food="champagne">6 cl champagne</ingredient>
      <ingredient quantity="5" unit="" food="ice cube">5 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, lemon juice and simple syrup with the ice.</step>
      <step>Strain into a flute and top slowly with the champagne.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Aviation</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="gin">4.5 cl gin</ingredient>
      <ingredient quantity="1.5" unit="cl" food="maraschino liqueur">1.5 cl maraschino liqueur</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lemon juice">1.5 cl lemon juice</ingredient>
      <ingredient quantity="1" unit="tsp" food="creme de violette">1 tsp creme de violette</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, maraschino liqueur, lemon juice and creme de violette with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Bee's Knees</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="gin">6 cl gin</ingredient>
      <ingredient quantity="2" unit="cl" food="lemon juice">2 cl lemon juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="honey">1.5 cl honey</ingredient>
      <ingredient quantity="1" unit="cl" food="water">1 cl warm water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the honey into the warm water in a shaker until it dissolves.</step>
      <step>Add the gin, lemon juice and ice, and shake for 15 seconds.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Bramble</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="gin">5 cl gin</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lemon juice">2.5 cl lemon juice</ingredient>
      <ingredient quantity="1" unit="cl" food="simple syrup">1 cl simple syrup</ingredient>
      <ingredient quantity="1.5" unit="cl" food="blackberry liqueur">1.5 cl blackberry liqueur</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
      <ingredient quantity="2" unit="" food="blackberry">2 blackberries</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the gin, lemon juice and simple syrup in a tumbler, then pack it with the crushed ice.</step>
      <step>Trickle the blackberry liqueur over the top and garnish with the blackberries.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Clover Club</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="gin">4.5 cl gin</ingredient>
      <ingredient quantity="1.5" unit="cl" food="raspberry syrup">1.5 cl raspberry syrup</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lemon juice">1.5 cl lemon juice</ingredient>
      <ingredient quantity="1" unit="" food="egg white">1 pasteurised egg white</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, raspberry syrup, lemon juice and egg white until foamy.</step>
      <step>Add the ice, shake again and strain into a coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Last Word</title>
    <ingredients>
      <ingredient quantity="2" unit="cl" food="gin">2 cl gin</ingredient>
      <ingredient quantity="2" unit="cl" food="green chartreuse">2 cl green Chartreuse</ingredient>
      <ingredient quantity="2" unit="cl" food="maraschino liqueur">2 cl maraschino liqueur</ingredient>
      <ingredient quantity="2" unit="cl" food="lime juice">2 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, green Chartreuse, maraschino liqueur and lime juice with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>White Lady</title>
    <ingredients>
      <ingredient quantity="4" unit="cl" food="gin">4 cl gin</ingredient>
      <ingredient quantity="3" unit="cl" food="triple sec">3 cl triple sec</ingredient>
      <ingredient quantity="2" unit="cl" food="lemon juice">2 cl lemon juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, triple sec and lemon juice with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Southside</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="gin">6 cl gin</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lime juice">2.5 cl lime juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="8" unit="leaf" food="mint">8 leaves of mint</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Press the mint gently in a shaker.</step>
      <step>Add the gin, lime juice, simple syrup and ice, and shake.</step>
      <step>Pour through a fine strainer into a coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Gin Basil Smash</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="gin">6 cl gin</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lemon juice">2.5 cl lemon juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="10" unit="leaf" food="basil">10 leaves of basil</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Crush the basil with the lemon juice and simple syrup in a shaker.</step>
      <step>Add the gin and half the ice, and shake hard.</step>
      <step>Pour through a fine strainer into a tumbler over the rest of the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Martinez</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="gin">4.5 cl gin</ingredient>
      <ingredient quantity="4.5" unit="cl" food="sweet vermouth">4.5 cl sweet vermouth</ingredient>
      <ingredient quantity="1" unit="tsp" food="maraschino liqueur">1 tsp maraschino liqueur</ingredient>
      <ingredient quantity="2" unit="dash" food="orange bitter">2 dashes of orange bitters</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the gin, sweet vermouth, maraschino liqueur and orange bitters with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Singapore Sling</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="gin">3 cl gin</ingredient>
      <ingredient quantity="1.5" unit="cl" food="cherry liqueur">1.5 cl cherry liqueur</ingredient>
      <ingredient quantity="1" unit="cl" food="triple sec">1 cl triple sec</ingredient>
      <ingredient quantity="1" unit="cl" food="benedictine">1 cl Benedictine</ingredient>
      <ingredient quantity="12" unit="cl" food="pineapple juice">12 cl pineapple juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="1" unit="cl" food="grenadine">1 cl grenadine</ingredient>
      <ingredient quantity="1" unit="dash" food="angostura bitter">1 dash of Angostura bitters</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Put the gin, cherry liqueur, triple sec and Benedictine in a shaker.</step>
      <step>Add the pineapple juice, lime juice, grenadine, Angostura bitters and half the ice, and shake.</step>
      <step>Strain into a tall glass over the rest of the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Salty Dog</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="gin">4.5 cl gin</ingredient>
      <ingredient quantity="12" unit="cl" food="grapefruit juice">12 cl grapefruit juice</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Dampen the rim of a tall glass and dip it in the salt.</step>
      <step>Add the ice, gin and grapefruit juice, and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>English Garden</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="gin">5 cl gin</ingredient>
      <ingredient quantity="7.5" unit="cl" food="apple juice">7.5 cl apple juice</ingredient>
      <ingredient quantity="2" unit="cl" food="elderflower liqueur">2 cl elderflower liqueur</ingredient>
      <ingredient quantity="1" unit="cl" food="lime juice">1 cl lime juice</ingredient>
      <ingredient quantity="3" unit="slice" food="cucumbers">3 slices of cucumber</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, apple juice, elderflower liqueur and lime juice with half the ice.</step>
      <step>Strain into a tall glass over the rest of the ice and garnish with the cucumber.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Corpse Reviver No. 2</title>
    <ingredients>
      <ingredient quantity="2" unit="cl" food="gin">2 cl gin</ingredient>
      <ingredient quantity="2" unit="cl" food="triple sec">2 cl triple sec</ingredient>
      <ingredient quantity="2" unit="cl" food="lillet">2 cl Lillet</ingredient>
      <ingredient quantity="2" unit="cl" food="lemon juice">2 cl lemon juice</ingredient>
      <ingredient quantity="1" unit="dash" food="absinthe">1 dash of absinthe</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the gin, triple sec, Lillet, lemon juice and absinthe with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Daiquiri</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="white rum">6 cl white rum</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lime juice">2.5 cl lime juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="simple syrup">1.5 cl simple syrup</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the white rum, lime juice and simple syrup hard with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Mojito</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="white rum">5 cl white rum</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lime juice">2.5 cl lime juice</ingredient>
      <ingredient quantity="2" unit="tsp" food="sugar">2 tsp sugar</ingredient>
      <ingredient quantity="8" unit="leaf" food="mint">8 leaves of mint</ingredient>
      <ingredient quantity="6" unit="cl" food="soda water">6 cl soda water</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Press the mint gently with the sugar and lime juice in a tall glass.</step>
      <step>Add the white rum and crushed ice, and churn with a long spoon.</step>
      <step>Top with the soda water.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Pina Colada</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="white rum">5 cl white rum</ingredient>
      <ingredient quantity="3" unit="cl" food="coconut cream">3 cl coconut cream</ingredient>
      <ingredient quantity="9" unit="cl" food="pineapple juice">9 cl pineapple juice</ingredient>
      <ingredient quantity="1" unit="cl" food="simple syrup">1 cl simple syrup</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Blend the white rum, coconut cream, pineapple juice and simple syrup with the crushed ice until smooth.</step>
      <step>Pour into a large glass and serve with a straw.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Mai Tai</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="amber rum">3 cl amber rum</ingredient>
      <ingredient quantity="3" unit="cl" food="dark rum">3 cl dark rum</ingredient>
      <ingredient quantity="1.5" unit="cl" food="curacao">1.5 cl curacao</ingredient>
      <ingredient quantity="1.5" unit="cl" food="orgeat">1.5 cl orgeat</ingredient>
      <ingredient quantity="3" unit="cl" food="lime juice">3 cl lime juice</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
      <ingredient quantity="1" unit="sprig" food="mint">1 sprig of mint</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the amber rum, dark rum, curacao, orgeat and lime juice with the crushed ice.</step>
      <step>Pour everything into a large tumbler and garnish with the mint.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Cuba Libre</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="white rum">5 cl white rum</ingredient>
      <ingredient quantity="12" unit="cl" food="cola">12 cl cola</ingredient>
      <ingredient quantity="1" unit="cl" food="lime juice">1 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the white rum and lime juice over the ice in a tall glass.</step>
      <step>Top with the cola and stir once.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Dark and Stormy</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="dark rum">6 cl dark rum</ingredient>
      <ingredient quantity="10" unit="cl" food="ginger beer">10 cl ginger beer</ingredient>
      <ingredient quantity="1" unit="cl" food="lime juice">1 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the ginger beer and lime juice over the ice in a tall glass.</step>
      <step>Float the dark rum on top.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Planter's Punch</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="dark rum">6 cl dark rum</ingredient>
      <ingredient quantity="3" unit="cl" food="lime juice">3 cl lime juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="1" unit="tsp" food="grenadine">1 tsp grenadine</ingredient>
      <ingredient quantity="2" unit="dash" food="angostura bitter">2 dashes of Angostura bitters</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Put the dark rum, lime juice, simple syrup, grenadine and Angostura bitters in a tall glass.</step>
      <step>Add the crushed ice and churn until the glass frosts.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Hurricane</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="white rum">5 cl white rum</ingredient>
      <ingredient quantity="5" unit="cl" food="dark rum">5 cl dark rum</ingredient>
      <ingredient quantity="5" unit="cl" food="passion fruit juice">5 cl passion fruit juice</ingredient>
      <ingredient quantity="3" unit="cl" food="orange juice">3 cl orange juice</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lime juice">2.5 cl lime juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="grenadine">1.5 cl grenadine</ingredient>
      <ingredient quantity="10" unit="" food="ice cube">10 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the white rum, dark rum, passion fruit juice, orange juice, lime juice and grenadine with half the ice.</step>
      <step>Strain into a large glass over the rest of the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Painkiller</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="dark rum">6 cl dark rum</ingredient>
      <ingredient quantity="12" unit="cl" food="pineapple juice">12 cl pineapple juice</ingredient>
      <ingredient quantity="3" unit="cl" food="orange juice">3 cl orange juice</ingredient>
      <ingredient quantity="3" unit="cl" food="coconut cream">3 cl coconut cream</ingredient>
      <ingredient quantity="1" unit="pinch" food="nutmeg">1 pinch of nutmeg</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the dark rum, pineapple juice, orange juice and coconut cream with the ice.</step>
      <step>Pour everything into a large glass and dust with the nutmeg.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Jungle Bird</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="dark rum">4.5 cl dark rum</ingredient>
      <ingredient quantity="2" unit="cl" food="campari">2 cl Campari</ingredient>
      <ingredient quantity="4.5" unit="cl" food="pineapple juice">4.5 cl pineapple juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="simple syrup">1.5 cl simple syrup</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the dark rum, Campari, pineapple juice, lime juice and simple syrup with half the ice.</step>
      <step>Strain into a tumbler over the rest of the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Strawberry Daiquiri</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="white rum">5 cl white rum</ingredient>
      <ingredient quantity="6" unit="" food="strawberry">6 strawberries</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lime juice">2.5 cl lime juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Blend the strawberries with the white rum, lime juice and simple syrup.</step>
      <step>Add the crushed ice, blend until smooth and pour into a large glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Hemingway Daiquiri</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="white rum">6 cl white rum</ingredient>
      <ingredient quantity="3" unit="cl" food="grapefruit juice">3 cl grapefruit juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="maraschino liqueur">1.5 cl maraschino liqueur</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the white rum, grapefruit juice, maraschino liqueur and lime juice with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Hot Buttered Rum</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="dark rum">5 cl dark rum</ingredient>
      <ingredient quantity="2" unit="tsp" food="butter">2 tsp butter</ingredient>
      <ingredient quantity="2" unit="tsp" food="brown sugar">2 tsp brown sugar</ingredient>
      <ingredient quantity="1" unit="pinch" food="cinnamon">1 pinch of cinnamon</ingredient>
      <ingredient quantity="1" unit="pinch" food="nutmeg">1 pinch of nutmeg</ingredient>
      <ingredient quantity="12" unit="cl" food="hot water">12 cl hot water</ingredient>
    </ingredients>
    <preparation>
      <step>Mash the butter, brown sugar, cinnamon and nutmeg together in a warm mug.</step>
      <step>Add the dark rum and hot water, and stir until melted.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Blue Hawaiian</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="white rum">3 cl white rum</ingredient>
      <ingredient quantity="3" unit="cl" food="blue curacao">3 cl blue curacao</ingredient>
      <ingredient quantity="6" unit="cl" food="pineapple juice">6 cl pineapple juice</ingredient>
      <ingredient quantity="3" unit="cl" food="coconut cream">3 cl coconut cream</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Blend the white rum, blue curacao, pineapple juice and coconut cream with the crushed ice.</step>
      <step>Pour into a large glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Caipirinha</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="cachaça">6 cl cachaça</ingredient>
      <ingredient quantity="1" unit="" food="lime">1 lime</ingredient>
      <ingredient quantity="3" unit="tsp" food="sugar">3 tsp sugar</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Cut up the lime and crush it with the sugar in a sturdy tumbler.</step>
      <step>Add the crushed ice and cachaça, and stir well.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Margarita</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="tequila">5 cl tequila</ingredient>
      <ingredient quantity="2.5" unit="cl" food="triple sec">2.5 cl triple sec</ingredient>
      <ingredient quantity="2" unit="cl" food="lime juice">2 cl lime juice</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Dampen the rim of a coupe and dip it in the salt.</step>
      <step>Shake the tequila, triple sec and lime juice with the ice.</step>
      <step>Strain into the glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Tommy's Margarita</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="tequila">6 cl tequila</ingredient>
      <ingredient quantity="3" unit="cl" food="lime juice">3 cl lime juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="agave syrup">1.5 cl agave syrup</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the tequila, lime juice and agave syrup with half the ice.</step>
      <step>Strain into a tumbler over the rest of the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Paloma</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="tequila">5 cl tequila</ingredient>
      <ingredient quantity="6" unit="cl" food="grapefruit juice">6 cl grapefruit juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="1" unit="cl" food="agave syrup">1 cl agave syrup</ingredient>
      <ingredient quantity="6" unit="cl" food="soda water">6 cl soda water</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the tequila, grapefruit juice, lime juice, agave syrup and salt in a tall glass.</step>
      <step>Add the ice and top with the soda water.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Tequila Sunrise</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="tequila">4.5 cl tequila</ingredient>
      <ingredient quantity="9" unit="cl" food="orange juice">9 cl orange juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="grenadine">1.5 cl grenadine</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="orange">1 slice of orange</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the tequila and orange juice over the ice in a tall glass and stir.</step>
      <step>Pour the grenadine slowly down the side so that it sinks.</step>
      <step>Garnish with the orange slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>El Diablo</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="tequila">4.5 cl tequila</ingredient>
      <ingredient quantity="1.5" unit="cl" food="creme de cassis">1.5 cl creme de cassis</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="9" unit="cl" food="ginger beer">9 cl ginger beer</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the tequila, creme de cassis and lime juice with the ice in a tall glass.</step>
      <step>Top with the ginger beer.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Moscow Mule</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="vodka">4.5 cl vodka</ingredient>
      <ingredient quantity="12" unit="cl" food="ginger beer">12 cl ginger beer</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the vodka and lime juice over the ice in a mug.</step>
      <step>Top with the ginger beer and stir once.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Cosmopolitan</title>
    <ingredients>
      <ingredient quantity="4" unit="cl" food="vodka">4 cl vodka</ingredient>
      <ingredient quantity="1.5" unit="cl" food="triple sec">1.5 cl triple sec</ingredient>
      <ingredient quantity="3" unit="cl" food="cranberry juice">3 cl cranberry juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the vodka, triple sec, cranberry juice and lime juice with the ice.</step>
      <step>Strain into a chilled stemmed glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Bloody Mary</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="vodka">4.5 cl vodka</ingredient>
      <ingredient quantity="12" unit="cl" food="tomato juice">12 cl tomato juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lemon juice">1.5 cl lemon juice</ingredient>
      <ingredient quantity="3" unit="dash" food="worcestershire sauce">3 dashes of Worcestershire sauce</ingredient>
      <ingredient quantity="2" unit="dash" food="tabasco sauce">2 dashes of Tabasco sauce</ingredient>
      <ingredient quantity="1" unit="pinch" food="celery salt">1 pinch of celery salt</ingredient>
      <ingredient quantity="1" unit="pinch" food="black pepper">1 pinch of black pepper</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Put the vodka, tomato juice and lemon juice in a tall glass.</step>
      <step>Season with the Worcestershire sauce, Tabasco sauce, celery salt and black pepper.</step>
      <step>Add the ice and stir gently.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Screwdriver</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="vodka">5 cl vodka</ingredient>
      <ingredient quantity="12" unit="cl" food="orange juice">12 cl orange juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Fill a tall glass with the ice.</step>
      <step>Add the vodka and orange juice, and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Sea Breeze</title>
    <ingredients>
      <ingredient quantity="4" unit="cl" food="vodka">4 cl vodka</ingredient>
      <ingredient quantity="12" unit="cl" food="cranberry juice">12 cl cranberry juice</ingredient>
      <ingredient quantity="3" unit="cl" food="grapefruit juice">3 cl grapefruit juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Fill a tall glass with the ice.</step>
      <step>Add the vodka, cranberry juice and grapefruit juice, and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Sex on the Beach</title>
    <ingredients>
      <ingredient quantity="4" unit="cl" food="vodka">4 cl vodka</ingredient>
      <ingredient quantity="2" unit="cl" food="peach liqueur">2 cl peach liqueur</ingredient>
      <ingredient quantity="4" unit="cl" food="orange juice">4 cl orange juice</ingredient>
      <ingredient quantity="4" unit="cl" food="cranberry juice">4 cl cranberry juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Fill a tall glass with the ice.</step>
      <step>Add the vodka, peach liqueur, orange juice and cranberry juice, and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Espresso Martini</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="vodka">5 cl vodka</ingredient>
      <ingredient quantity="2" unit="cl" food="coffee liqueur">2 cl coffee liqueur</ingredient>
      <ingredient quantity="3" unit="cl" food="espresso">3 cl espresso</ingredient>
      <ingredient quantity="1" unit="cl" food="simple syrup">1 cl simple syrup</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the vodka, coffee liqueur, espresso and simple syrup very hard with the ice.</step>
      <step>Strain into a chilled coupe and let the foam settle.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>White Russian</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="vodka">5 cl vodka</ingredient>
      <ingredient quantity="2.5" unit="cl" food="coffee liqueur">2.5 cl coffee liqueur</ingredient>
      <ingredient quantity="3" unit="cl" food="heavy cream">3 cl heavy cream</ingredient>
      <ingredient quantity="5" unit="" food="ice cube">5 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the vodka and coffee liqueur with the ice in a tumbler.</step>
      <step>Float the heavy cream on top.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Black Russian</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="vodka">5 cl vodka</ingredient>
      <ingredient quantity="2" unit="cl" food="coffee liqueur">2 cl coffee liqueur</ingredient>
      <ingredient quantity="5" unit="" food="ice cube">5 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Put the ice in a tumbler.</step>
      <step>Add the vodka and coffee liqueur, and stir until cold.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Lemon Drop</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="vodka">5 cl vodka</ingredient>
      <ingredient quantity="1.5" unit="cl" food="triple sec">1.5 cl triple sec</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lemon juice">2.5 cl lemon juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="simple syrup">1.5 cl simple syrup</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the vodka, triple sec, lemon juice and simple syrup with the ice.</step>
      <step>Strain into a chilled stemmed glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>French Martini</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="vodka">4.5 cl vodka</ingredient>
      <ingredient quantity="1.5" unit="cl" food="raspberry liqueur">1.5 cl raspberry liqueur</ingredient>
      <ingredient quantity="4" unit="cl" food="pineapple juice">4 cl pineapple juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the vodka, raspberry liqueur and pineapple juice hard with the ice.</step>
      <step>Strain into a chilled stemmed glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Szarlotka</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="vodka">5 cl vodka</ingredient>
      <ingredient quantity="12" unit="cl" food="apple juice">12 cl apple juice</ingredient>
      <ingredient quantity="1" unit="pinch" food="cinnamon">1 pinch of cinnamon</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the vodka and apple juice over the ice in a tall glass.</step>
      <step>Stir, then dust with the cinnamon.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Blue Lagoon</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="vodka">3 cl vodka</ingredient>
      <ingredient quantity="3" unit="cl" food="blue curacao">3 cl blue curacao</ingredient>
      <ingredient quantity="12" unit="cl" food="lemonade">12 cl lemonade</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the vodka and blue curacao over the ice in a tall glass.</step>
      <step>Top with the lemonade and stir once.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Long Island Iced Tea</title>
    <ingredients>
      <ingredient quantity="1.5" unit="cl" food="vodka">1.5 cl vodka</ingredient>
      <ingredient quantity="1.5" unit="cl" food="gin">1.5 cl gin</ingredient>
      <ingredient quantity="1.5" unit="cl" food="white rum">1.5 cl white rum</ingredient>
      <ingredient quantity="1.5" unit="cl" food="tequila">1.5 cl tequila</ingredient>
      <ingredient quantity="1.5" unit="cl" food="triple sec">1.5 cl triple sec</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lemon juice">2.5 cl lemon juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="4" unit="cl" food="cola">4 cl cola</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the vodka, gin, white rum, tequila and triple sec over the ice in a tall glass.</step>
      <step>Stir in the lemon juice and simple syrup, then top with the cola.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Old Fashioned</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="bourbon whiskey">6 cl bourbon</ingredient>
      <ingredient quantity="1" unit="tsp" food="simple syrup">1 tsp simple syrup</ingredient>
      <ingredient quantity="2" unit="dash" food="angostura bitter">2 dashes of Angostura bitters</ingredient>
      <ingredient quantity="4" unit="" food="ice cube">4 ice cubes</ingredient>
      <ingredient quantity="1" unit="strip" food="orange peel">1 strip of orange peel</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the bourbon, simple syrup and Angostura bitters with the ice in a tumbler for 30 seconds.</step>
      <step>Garnish with the orange peel.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Manhattan</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="rye whiskey">5 cl rye whiskey</ingredient>
      <ingredient quantity="2.5" unit="cl" food="sweet vermouth">2.5 cl sweet vermouth</ingredient>
      <ingredient quantity="2" unit="dash" food="angostura bitter">2 dashes of Angostura bitters</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="" food="maraschino cherries">1 maraschino cherry</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the rye whiskey, sweet vermouth and Angostura bitters with the ice.</step>
      <step>Strain into a chilled coupe and garnish with the maraschino cherry.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Whiskey Sour</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="bourbon whiskey">5 cl bourbon</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lemon juice">2.5 cl lemon juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="1" unit="" food="egg white">1 pasteurised egg white</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the bourbon, lemon juice, simple syrup and egg white until foamy.</step>
      <step>Add the ice, shake again and strain into a tumbler.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Mint Julep</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="bourbon whiskey">6 cl bourbon</ingredient>
      <ingredient quantity="1" unit="cl" food="simple syrup">1 cl simple syrup</ingredient>
      <ingredient quantity="8" unit="leaf" food="mint">8 leaves of mint</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Press the mint gently with the simple syrup in a metal beaker.</step>
      <step>Add the bourbon and crushed ice, and stir until the beaker frosts.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Boulevardier</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="bourbon whiskey">4.5 cl bourbon</ingredient>
      <ingredient quantity="3" unit="cl" food="campari">3 cl Campari</ingredient>
      <ingredient quantity="3" unit="cl" food="sweet vermouth">3 cl sweet vermouth</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="strip" food="orange peel">1 strip of orange peel</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the bourbon, Campari and sweet vermouth with the ice.</step>
      <step>Strain into a chilled coupe and garnish with the orange peel.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Sazerac</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="rye whiskey">6 cl rye whiskey</ingredient>
      <ingredient quantity="1" unit="tsp" food="simple syrup">1 tsp simple syrup</ingredient>
      <ingredient quantity="3" unit="dash" food="peychaud's bitters">3 dashes of Peychaud's bitters</ingredient>
      <ingredient quantity="1" unit="tsp" food="absinthe">1 tsp absinthe</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="strip" food="lemon peel">1 strip of lemon peel</ingredient>
    </ingredients>
    <preparation>
      <step>Swirl the absinthe round a chilled tumbler and tip out what does not cling.</step>
      <step>Stir the rye whiskey, simple syrup and Peychaud's bitters with the ice.</step>
      <step>Strain into the tumbler and garnish with the lemon peel.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Rob Roy</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="scotch whiskey">5 cl Scotch</ingredient>
      <ingredient quantity="2.5" unit="cl" food="sweet vermouth">2.5 cl sweet vermouth</ingredient>
      <ingredient quantity="2" unit="dash" food="angostura bitter">2 dashes of Angostura bitters</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the Scotch, sweet vermouth and Angostura bitters with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Godfather</title>
    <ingredients>
      <ingredient quantity="4.5" unit="cl" food="scotch whiskey">4.5 cl Scotch</ingredient>
      <ingredient quantity="1.5" unit="cl" food="amaretto">1.5 cl amaretto</ingredient>
      <ingredient quantity="4" unit="" food="ice cube">4 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Put the ice in a tumbler.</step>
      <step>Add the Scotch and amaretto, and stir until cold.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Penicillin</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="scotch whiskey">6 cl Scotch</ingredient>
      <ingredient quantity="2" unit="cl" food="lemon juice">2 cl lemon juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="honey">1.5 cl honey</ingredient>
      <ingredient quantity="3" unit="slice" food="ginger">3 slices of ginger</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Crush the ginger in a shaker, then stir in the honey and lemon juice until smooth.</step>
      <step>Add the Scotch and half the ice, and shake.</step>
      <step>Pour through a fine strainer into a tumbler over the rest of the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Irish Coffee</title>
    <ingredients>
      <ingredient quantity="4" unit="cl" food="irish whiskey">4 cl Irish whiskey</ingredient>
      <ingredient quantity="12" unit="cl" food="coffee">12 cl hot coffee</ingredient>
      <ingredient quantity="2" unit="tsp" food="brown sugar">2 tsp brown sugar</ingredient>
      <ingredient quantity="4" unit="cl" food="heavy cream">4 cl heavy cream</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the brown sugar into the hot coffee in a warmed glass, then add the Irish whiskey.</step>
      <step>Whisk the heavy cream until it just thickens and float it on top.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Hot Toddy</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="whiskey">5 cl whiskey</ingredient>
      <ingredient quantity="1" unit="tbsp" food="honey">1 tbsp honey</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lemon juice">1.5 cl lemon juice</ingredient>
      <ingredient quantity="12" unit="cl" food="hot water">12 cl hot water</ingredient>
      <ingredient quantity="1" unit="" food="cinnamon stick">1 cinnamon stick</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the honey into the hot water in a mug.</step>
      <step>Add the whiskey, lemon juice and cinnamon stick, and leave for 2 minutes.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Whiskey Ginger</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="irish whiskey">5 cl Irish whiskey</ingredient>
      <ingredient quantity="12" unit="cl" food="ginger ale">12 cl ginger ale</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="wedge" food="lime">1 wedge of lime</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the Irish whiskey over the ice in a tall glass.</step>
      <step>Top with the ginger ale and garnish with the lime wedge.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Stone Fence</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="bourbon whiskey">6 cl bourbon</ingredient>
      <ingredient quantity="14" unit="cl" food="apple juice">14 cl apple juice</ingredient>
      <ingredient quantity="2" unit="dash" food="angostura bitter">2 dashes of Angostura bitters</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the bourbon and Angostura bitters over the ice in a tall glass.</step>
      <step>Add the apple juice and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Sidecar</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="cognac">5 cl cognac</ingredient>
      <ingredient quantity="2" unit="cl" food="triple sec">2 cl triple sec</ingredient>
      <ingredient quantity="2" unit="cl" food="lemon juice">2 cl lemon juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the cognac, triple sec and lemon juice with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Brandy Alexander</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="cognac">3 cl cognac</ingredient>
      <ingredient quantity="3" unit="cl" food="creme de cacao">3 cl creme de cacao</ingredient>
      <ingredient quantity="3" unit="cl" food="heavy cream">3 cl heavy cream</ingredient>
      <ingredient quantity="1" unit="pinch" food="nutmeg">1 pinch of nutmeg</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the cognac, creme de cacao and heavy cream with the ice.</step>
      <step>Strain into a coupe and dust with the nutmeg.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Jack Rose</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="apple brandy">6 cl apple brandy</ingredient>
      <ingredient quantity="2" unit="cl" food="lemon juice">2 cl lemon juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="grenadine">1.5 cl grenadine</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the apple brandy, lemon juice and grenadine with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Pisco Sour</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="pisco">6 cl pisco</ingredient>
      <ingredient quantity="3" unit="cl" food="lime juice">3 cl lime juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="1" unit="" food="egg white">1 pasteurised egg white</ingredient>
      <ingredient quantity="2" unit="dash" food="angostura bitter">2 dashes of Angostura bitters</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the pisco, lime juice, simple syrup and egg white until foamy.</step>
      <step>Add the ice, shake again and strain into a small glass.</step>
      <step>Dot the foam with the Angostura bitters.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Amaretto Sour</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="amaretto">5 cl amaretto</ingredient>
      <ingredient quantity="3" unit="cl" food="lemon juice">3 cl lemon juice</ingredient>
      <ingredient quantity="1" unit="tsp" food="simple syrup">1 tsp simple syrup</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
      <ingredient quantity="1" unit="" food="maraschino cherries">1 maraschino cherry</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the amaretto, lemon juice and simple syrup with half the ice.</step>
      <step>Strain into a tumbler over the rest of the ice and garnish with the maraschino cherry.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Grasshopper</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="creme de menthe">3 cl creme de menthe</ingredient>
      <ingredient quantity="3" unit="cl" food="creme de cacao">3 cl creme de cacao</ingredient>
      <ingredient quantity="3" unit="cl" food="heavy cream">3 cl heavy cream</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the creme de menthe, creme de cacao and heavy cream with the ice.</step>
      <step>Strain into a chilled coupe.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Americano</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="campari">3 cl Campari</ingredient>
      <ingredient quantity="3" unit="cl" food="sweet vermouth">3 cl sweet vermouth</ingredient>
      <ingredient quantity="6" unit="cl" food="soda water">6 cl soda water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="orange">1 slice of orange</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the Campari and sweet vermouth over the ice in a tall glass.</step>
      <step>Top with the soda water and garnish with the orange slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Aperol Spritz</title>
    <ingredients>
      <ingredient quantity="9" unit="cl" food="prosecco">9 cl prosecco</ingredient>
      <ingredient quantity="6" unit="cl" food="aperol">6 cl Aperol</ingredient>
      <ingredient quantity="3" unit="cl" food="soda water">3 cl soda water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="orange">1 slice of orange</ingredient>
    </ingredients>
    <preparation>
      <step>Fill a large stemmed glass with the ice.</step>
      <step>Add the prosecco, Aperol and soda water, and stir once.</step>
      <step>Garnish with the orange slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Hugo</title>
    <ingredients>
      <ingredient quantity="12" unit="cl" food="prosecco">12 cl prosecco</ingredient>
      <ingredient quantity="2" unit="cl" food="elderflower syrup">2 cl elderflower syrup</ingredient>
      <ingredient quantity="4" unit="cl" food="soda water">4 cl soda water</ingredient>
      <ingredient quantity="6" unit="leaf" food="mint">6 leaves of mint</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="lime">1 slice of lime</ingredient>
    </ingredients>
    <preparation>
      <step>Press the mint gently with the elderflower syrup in a large stemmed glass.</step>
      <step>Add the ice, prosecco and soda water, and stir once.</step>
      <step>Garnish with the lime slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Mimosa</title>
    <ingredients>
      <ingredient quantity="7.5" unit="cl" food="champagne">7.5 cl champagne</ingredient>
      <ingredient quantity="7.5" unit="cl" food="orange juice">7.5 cl orange juice</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the chilled orange juice into a flute.</step>
      <step>Top slowly with the champagne.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Bellini</title>
    <ingredients>
      <ingredient quantity="10" unit="cl" food="prosecco">10 cl prosecco</ingredient>
      <ingredient quantity="1" unit="" food="peach">1 peach</ingredient>
    </ingredients>
    <preparation>
      <step>Peel the peach, blend the flesh until smooth and spoon 5 cl of it into a flute.</step>
      <step>Add the prosecco a little at a time, stirring gently.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Kir</title>
    <ingredients>
      <ingredient quantity="12" unit="cl" food="dry white wine">12 cl dry white wine</ingredient>
      <ingredient quantity="1.5" unit="cl" food="creme de cassis">1.5 cl creme de cassis</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the creme de cassis into a stemmed glass.</step>
      <step>Top with the chilled dry white wine.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Kir Royale</title>
    <ingredients>
      <ingredient quantity="12" unit="cl" food="champagne">12 cl champagne</ingredient>
      <ingredient quantity="1" unit="cl" food="creme de cassis">1 cl creme de cassis</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the creme de cassis into a flute.</step>
      <step>Top slowly with the chilled champagne.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="6">
    <title>Sangria</title>
    <ingredients>
      <ingredient quantity="75" unit="cl" food="red wine">75 cl red wine</ingredient>
      <ingredient quantity="8" unit="cl" food="brandy">8 cl brandy</ingredient>
      <ingredient quantity="20" unit="cl" food="orange juice">20 cl orange juice</ingredient>
      <ingredient quantity="2" unit="tbsp" food="sugar">2 tbsp sugar</ingredient>
      <ingredient quantity="1" unit="" food="orange">1 orange</ingredient>
      <ingredient quantity="1" unit="" food="apple">1 apple</ingredient>
      <ingredient quantity="20" unit="" food="ice cube">20 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Cut the orange and apple into small pieces and put them in a jug with the sugar.</step>
      <step>Stir in the red wine, brandy and orange juice, and chill for 2 hours.</step>
      <step>Serve over the ice in six glasses.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="5">
    <title>Mulled Wine</title>
    <ingredients>
      <ingredient quantity="75" unit="cl" food="red wine">75 cl red wine</ingredient>
      <ingredient quantity="60" unit="g" food="sugar">60 g sugar</ingredient>
      <ingredient quantity="1" unit="" food="orange">1 orange</ingredient>
      <ingredient quantity="2" unit="" food="cinnamon stick">2 cinnamon sticks</ingredient>
      <ingredient quantity="5" unit="" food="clove">5 cloves</ingredient>
      <ingredient quantity="2" unit="" food="star anise">2 star anise</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the orange into a pan and add the red wine, sugar, cinnamon sticks, cloves and star anise.</step>
      <step>Warm gently for 20 minutes without letting it boil.</step>
      <step>Strain into five mugs.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Shandy</title>
    <ingredients>
      <ingredient quantity="25" unit="cl" food="lager beer">25 cl lager</ingredient>
      <ingredient quantity="25" unit="cl" food="lemonade">25 cl lemonade</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the cold lager into a tilted pint glass.</step>
      <step>Top gently with the lemonade.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Michelada</title>
    <ingredients>
      <ingredient quantity="33" unit="cl" food="lager beer">33 cl lager</ingredient>
      <ingredient quantity="6" unit="cl" food="tomato juice">6 cl tomato juice</ingredient>
      <ingredient quantity="3" unit="cl" food="lime juice">3 cl lime juice</ingredient>
      <ingredient quantity="3" unit="dash" food="tabasco sauce">3 dashes of Tabasco sauce</ingredient>
      <ingredient quantity="2" unit="dash" food="worcestershire sauce">2 dashes of Worcestershire sauce</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="5" unit="" food="ice cube">5 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the tomato juice, lime juice, Tabasco sauce, Worcestershire sauce and salt in a large glass.</step>
      <step>Add the ice and top with the lager.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Sherry Cobbler</title>
    <ingredients>
      <ingredient quantity="10" unit="cl" food="sherry">10 cl sherry</ingredient>
      <ingredient quantity="1" unit="cl" food="simple syrup">1 cl simple syrup</ingredient>
      <ingredient quantity="2" unit="slice" food="orange">2 slices of orange</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Crush the orange with the simple syrup in a tall glass.</step>
      <step>Add the sherry and crushed ice, churn well and serve with a straw.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Shirley Temple</title>
    <ingredients>
      <ingredient quantity="15" unit="cl" food="ginger ale">15 cl ginger ale</ingredient>
      <ingredient quantity="1.5" unit="cl" food="grenadine">1.5 cl grenadine</ingredient>
      <ingredient quantity="1" unit="cl" food="lime juice">1 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="" food="maraschino cherries">1 maraschino cherry</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the grenadine and lime juice over the ice in a tall glass.</step>
      <step>Top with the ginger ale and garnish with the maraschino cherry.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Roy Rogers</title>
    <ingredients>
      <ingredient quantity="18" unit="cl" food="cola">18 cl cola</ingredient>
      <ingredient quantity="1.5" unit="cl" food="grenadine">1.5 cl grenadine</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="" food="maraschino cherries">1 maraschino cherry</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the grenadine over the ice in a tall glass.</step>
      <step>Top with the cola, stir once and garnish with the maraschino cherry.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Virgin Mojito</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="lime juice">3 cl lime juice</ingredient>
      <ingredient quantity="2" unit="cl" food="simple syrup">2 cl simple syrup</ingredient>
      <ingredient quantity="10" unit="leaf" food="mint">10 leaves of mint</ingredient>
      <ingredient quantity="12" unit="cl" food="soda water">12 cl soda water</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Press the mint gently with the lime juice and simple syrup in a tall glass.</step>
      <step>Add the crushed ice, top with the soda water and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Virgin Mary</title>
    <ingredients>
      <ingredient quantity="18" unit="cl" food="tomato juice">18 cl tomato juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lemon juice">1.5 cl lemon juice</ingredient>
      <ingredient quantity="3" unit="dash" food="worcestershire sauce">3 dashes of Worcestershire sauce</ingredient>
      <ingredient quantity="2" unit="dash" food="tabasco sauce">2 dashes of Tabasco sauce</ingredient>
      <ingredient quantity="1" unit="pinch" food="black pepper">1 pinch of black pepper</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="stalk" food="celery">1 stalk of celery</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the tomato juice, lemon juice, Worcestershire sauce, Tabasco sauce and black pepper in a tall glass.</step>
      <step>Add the ice and garnish with the celery.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Virgin Colada</title>
    <ingredients>
      <ingredient quantity="15" unit="cl" food="pineapple juice">15 cl pineapple juice</ingredient>
      <ingredient quantity="5" unit="cl" food="coconut cream">5 cl coconut cream</ingredient>
      <ingredient quantity="1" unit="cl" food="lime juice">1 cl lime juice</ingredient>
      <ingredient quantity="1" unit="cup" food="crushed ice">1 cup of crushed ice</ingredient>
    </ingredients>
    <preparation>
      <step>Blend the pineapple juice, coconut cream and lime juice with the crushed ice until smooth.</step>
      <step>Pour into a large glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Citron Pressé</title>
    <ingredients>
      <ingredient quantity="5" unit="cl" food="lemon juice">5 cl lemon juice</ingredient>
      <ingredient quantity="4" unit="cl" food="simple syrup">4 cl simple syrup</ingredient>
      <ingredient quantity="18" unit="cl" food="water">18 cl cold water</ingredient>
      <ingredient quantity="5" unit="" food="ice cube">5 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the lemon juice and simple syrup in a tall glass.</step>
      <step>Add the ice and cold water, and stir again.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Lime Rickey</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="lime juice">3 cl lime juice</ingredient>
      <ingredient quantity="3" unit="cl" food="simple syrup">3 cl simple syrup</ingredient>
      <ingredient quantity="18" unit="cl" food="soda water">18 cl soda water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the lime juice and simple syrup in a tall glass.</step>
      <step>Add the ice and top with the soda water.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Arnold Palmer</title>
    <ingredients>
      <ingredient quantity="12" unit="cl" food="tea">12 cl cold tea</ingredient>
      <ingredient quantity="12" unit="cl" food="lemonade">12 cl lemonade</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="lemon">1 slice of lemon</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the lemonade and cold tea over the ice in a tall glass.</step>
      <step>Stir and garnish with the lemon slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Peach Iced Tea</title>
    <ingredients>
      <ingredient quantity="20" unit="cl" food="tea">20 cl cold tea</ingredient>
      <ingredient quantity="2.5" unit="cl" food="peach syrup">2.5 cl peach syrup</ingredient>
      <ingredient quantity="1" unit="cl" food="lemon juice">1 cl lemon juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the cold tea, peach syrup and lemon juice in a tall glass.</step>
      <step>Add the ice and serve.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Cinderella</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="orange juice">6 cl orange juice</ingredient>
      <ingredient quantity="6" unit="cl" food="pineapple juice">6 cl pineapple juice</ingredient>
      <ingredient quantity="2" unit="cl" food="lemon juice">2 cl lemon juice</ingredient>
      <ingredient quantity="1" unit="cl" food="grenadine">1 cl grenadine</ingredient>
      <ingredient quantity="5" unit="cl" food="soda water">5 cl soda water</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the orange juice, pineapple juice, lemon juice and grenadine with half the ice.</step>
      <step>Strain into a tall glass over the rest of the ice and top with the soda water.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Saint Clement's</title>
    <ingredients>
      <ingredient quantity="12" unit="cl" food="orange juice">12 cl orange juice</ingredient>
      <ingredient quantity="12" unit="cl" food="lemonade">12 cl lemonade</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the orange juice over the ice in a tall glass.</step>
      <step>Top with the lemonade and stir once.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Apfelschorle</title>
    <ingredients>
      <ingredient quantity="15" unit="cl" food="apple juice">15 cl apple juice</ingredient>
      <ingredient quantity="15" unit="cl" food="sparkling water">15 cl sparkling water</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the chilled apple juice into a tall glass.</step>
      <step>Top with the sparkling water.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Virgin Sunrise</title>
    <ingredients>
      <ingredient quantity="18" unit="cl" food="orange juice">18 cl orange juice</ingredient>
      <ingredient quantity="1.5" unit="cl" food="grenadine">1.5 cl grenadine</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the orange juice over the ice in a tall glass.</step>
      <step>Pour the grenadine slowly down the side so that it sinks.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Safe Sex on the Beach</title>
    <ingredients>
      <ingredient quantity="8" unit="cl" food="cranberry juice">8 cl cranberry juice</ingredient>
      <ingredient quantity="8" unit="cl" food="grapefruit juice">8 cl grapefruit juice</ingredient>
      <ingredient quantity="5" unit="cl" food="peach nectar">5 cl peach nectar</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Fill a tall glass with the ice.</step>
      <step>Add the cranberry juice, grapefruit juice and peach nectar, and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Gunner</title>
    <ingredients>
      <ingredient quantity="15" unit="cl" food="ginger beer">15 cl ginger beer</ingredient>
      <ingredient quantity="15" unit="cl" food="ginger ale">15 cl ginger ale</ingredient>
      <ingredient quantity="1.5" unit="cl" food="lime juice">1.5 cl lime juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the lime juice over the ice in a large glass.</step>
      <step>Add the ginger beer and ginger ale, and stir once.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Strawberry Italian Soda</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="strawberry syrup">3 cl strawberry syrup</ingredient>
      <ingredient quantity="20" unit="cl" food="soda water">20 cl soda water</ingredient>
      <ingredient quantity="1" unit="cl" food="lemon juice">1 cl lemon juice</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the strawberry syrup and lemon juice over the ice in a tall glass.</step>
      <step>Top with the soda water and stir once.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Diabolo Menthe</title>
    <ingredients>
      <ingredient quantity="2.5" unit="cl" food="mint syrup">2.5 cl mint syrup</ingredient>
      <ingredient quantity="20" unit="cl" food="lemonade">20 cl lemonade</ingredient>
      <ingredient quantity="5" unit="" food="ice cube">5 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the mint syrup over the ice in a tall glass.</step>
      <step>Top with the lemonade and stir once.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Watermelon Agua Fresca</title>
    <ingredients>
      <ingredient quantity="300" unit="g" food="watermelon">300 g watermelon</ingredient>
      <ingredient quantity="2" unit="cl" food="lime juice">2 cl lime juice</ingredient>
      <ingredient quantity="2" unit="tsp" food="sugar">2 tsp sugar</ingredient>
      <ingredient quantity="10" unit="cl" food="water">10 cl cold water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Blend the flesh of the watermelon with the lime juice, sugar and cold water.</step>
      <step>Strain into a large glass over the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Cucumber Cooler</title>
    <ingredients>
      <ingredient quantity="6" unit="slice" food="cucumbers">6 slices of cucumber</ingredient>
      <ingredient quantity="2.5" unit="cl" food="lime juice">2.5 cl lime juice</ingredient>
      <ingredient quantity="2" unit="cl" food="elderflower syrup">2 cl elderflower syrup</ingredient>
      <ingredient quantity="15" unit="cl" food="soda water">15 cl soda water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Crush the cucumber with the lime juice and elderflower syrup in a tall glass.</step>
      <step>Add the ice, top with the soda water and stir.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="2">
    <title>Mango Lassi</title>
    <ingredients>
      <ingredient quantity="1" unit="" food="mango">1 mango</ingredient>
      <ingredient quantity="200" unit="g" food="plain yogurt">200 g plain yogurt</ingredient>
      <ingredient quantity="10" unit="cl" food="milk">10 cl milk</ingredient>
      <ingredient quantity="2" unit="tsp" food="sugar">2 tsp sugar</ingredient>
      <ingredient quantity="1" unit="pinch" food="cardamom">1 pinch of cardamom</ingredient>
    </ingredients>
    <preparation>
      <step>Cut up the flesh of the mango.</step>
      <step>Blend it with the plain yogurt, milk, sugar and cardamom until smooth.</step>
      <step>Serve cold in two glasses.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Ayran</title>
    <ingredients>
      <ingredient quantity="150" unit="g" food="plain yogurt">150 g plain yogurt</ingredient>
      <ingredient quantity="15" unit="cl" food="water">15 cl cold water</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
      <ingredient quantity="4" unit="" food="ice cube">4 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Whisk the plain yogurt, cold water and salt until frothy.</step>
      <step>Pour into a glass over the ice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="2">
    <title>Strawberry Banana Smoothie</title>
    <ingredients>
      <ingredient quantity="8" unit="" food="strawberry">8 strawberries</ingredient>
      <ingredient quantity="1" unit="" food="banana">1 banana</ingredient>
      <ingredient quantity="120" unit="g" food="plain yogurt">120 g plain yogurt</ingredient>
      <ingredient quantity="12" unit="cl" food="milk">12 cl milk</ingredient>
      <ingredient quantity="2" unit="tsp" food="honey">2 tsp honey</ingredient>
    </ingredients>
    <preparation>
      <step>Cut up the strawberries and banana.</step>
      <step>Blend them with the plain yogurt, milk and honey until smooth, and pour into two glasses.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Green Smoothie</title>
    <ingredients>
      <ingredient quantity="40" unit="g" food="spinach">40 g spinach</ingredient>
      <ingredient quantity="1" unit="" food="banana">1 banana</ingredient>
      <ingredient quantity="100" unit="g" food="pineapple">100 g pineapple</ingredient>
      <ingredient quantity="20" unit="cl" food="apple juice">20 cl apple juice</ingredient>
    </ingredients>
    <preparation>
      <step>Blend the spinach with the apple juice until no flecks remain.</step>
      <step>Cut up the banana and pineapple, add them and blend until smooth.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Blueberry Smoothie</title>
    <ingredients>
      <ingredient quantity="150" unit="g" food="blueberry">150 g blueberries</ingredient>
      <ingredient quantity="1" unit="" food="banana">1 banana</ingredient>
      <ingredient quantity="25" unit="cl" food="almond milk">25 cl almond milk</ingredient>
      <ingredient quantity="2" unit="tsp" food="maple syrup">2 tsp maple syrup</ingredient>
    </ingredients>
    <preparation>
      <step>Cut up the banana.</step>
      <step>Blend it with the blueberries, almond milk and maple syrup until smooth.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Vanilla Milkshake</title>
    <ingredients>
      <ingredient quantity="3" unit="scoop" food="vanilla ice-cream">3 scoops of vanilla ice cream</ingredient>
      <ingredient quantity="15" unit="cl" food="milk">15 cl milk</ingredient>
      <ingredient quantity="1" unit="tsp" food="sugar">1 tsp sugar</ingredient>
    </ingredients>
    <preparation>
      <step>Blend the vanilla ice cream, milk and sugar for 20 seconds.</step>
      <step>Pour into a chilled tall glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Egg Cream</title>
    <ingredients>
      <ingredient quantity="3" unit="cl" food="chocolate syrup">3 cl chocolate syrup</ingredient>
      <ingredient quantity="9" unit="cl" food="milk">9 cl milk</ingredient>
      <ingredient quantity="18" unit="cl" food="soda water">18 cl soda water</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the cold milk into a tall glass and add the soda water so that it foams.</step>
      <step>Pour in the chocolate syrup and stir briskly at the bottom of the glass.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Hot Chocolate</title>
    <ingredients>
      <ingredient quantity="25" unit="cl" food="milk">25 cl milk</ingredient>
      <ingredient quantity="40" unit="g" food="dark chocolate">40 g dark chocolate</ingredient>
      <ingredient quantity="1" unit="tsp" food="sugar">1 tsp sugar</ingredient>
      <ingredient quantity="1" unit="pinch" food="salt">1 pinch of salt</ingredient>
    </ingredients>
    <preparation>
      <step>Heat the milk in a small pan until it steams.</step>
      <step>Chop the dark chocolate and whisk it in with the sugar and salt until smooth.</step>
      <step>Pour into a mug.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Masala Chai</title>
    <ingredients>
      <ingredient quantity="15" unit="cl" food="water">15 cl water</ingredient>
      <ingredient quantity="15" unit="cl" food="milk">15 cl milk</ingredient>
      <ingredient quantity="2" unit="tsp" food="tea">2 tsp loose tea</ingredient>
      <ingredient quantity="3" unit="" food="cardamom pod">3 cardamom pods</ingredient>
      <ingredient quantity="2" unit="slice" food="ginger">2 slices of ginger</ingredient>
      <ingredient quantity="1" unit="" food="cinnamon stick">1 cinnamon stick</ingredient>
      <ingredient quantity="2" unit="tsp" food="sugar">2 tsp sugar</ingredient>
    </ingredients>
    <preparation>
      <step>Simmer the cardamom pods, ginger and cinnamon stick in the water for 5 minutes.</step>
      <step>Add the tea, milk and sugar, and simmer for 3 minutes more.</step>
      <step>Strain into a mug.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="2">
    <title>Moroccan Mint Tea</title>
    <ingredients>
      <ingredient quantity="50" unit="cl" food="hot water">50 cl boiling water</ingredient>
      <ingredient quantity="2" unit="tsp" food="green tea">2 tsp green tea</ingredient>
      <ingredient quantity="6" unit="sprig" food="mint">6 sprigs of mint</ingredient>
      <ingredient quantity="2" unit="tbsp" food="sugar">2 tbsp sugar</ingredient>
    </ingredients>
    <preparation>
      <step>Steep the green tea in the boiling water in a pot for 2 minutes.</step>
      <step>Add the mint and sugar, and leave for 4 minutes.</step>
      <step>Pour from a height into small glasses.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Iced Latte</title>
    <ingredients>
      <ingredient quantity="6" unit="cl" food="espresso">6 cl espresso</ingredient>
      <ingredient quantity="18" unit="cl" food="milk">18 cl milk</ingredient>
      <ingredient quantity="1" unit="cl" food="simple syrup">1 cl simple syrup</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Stir the milk and simple syrup with the ice in a tall glass.</step>
      <step>Pour the espresso over the top.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Espresso Tonic</title>
    <ingredients>
      <ingredient quantity="4" unit="cl" food="espresso">4 cl espresso</ingredient>
      <ingredient quantity="15" unit="cl" food="tonic water">15 cl tonic water</ingredient>
      <ingredient quantity="6" unit="" food="ice cube">6 ice cubes</ingredient>
      <ingredient quantity="1" unit="slice" food="orange">1 slice of orange</ingredient>
    </ingredients>
    <preparation>
      <step>Pour the tonic water over the ice in a tall glass.</step>
      <step>Add the espresso slowly and garnish with the orange slice.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="4">
    <title>Mulled Apple Juice</title>
    <ingredients>
      <ingredient quantity="100" unit="cl" food="apple juice">100 cl apple juice</ingredient>
      <ingredient quantity="1" unit="" food="orange">1 orange</ingredient>
      <ingredient quantity="2" unit="" food="cinnamon stick">2 cinnamon sticks</ingredient>
      <ingredient quantity="4" unit="" food="clove">4 cloves</ingredient>
      <ingredient quantity="1" unit="tbsp" food="brown sugar">1 tbsp brown sugar</ingredient>
    </ingredients>
    <preparation>
      <step>Slice the orange into a pan and add the apple juice, cinnamon sticks, cloves and brown sugar.</step>
      <step>Warm gently for 15 minutes, then strain into four mugs.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Hot Honey and Lemon</title>
    <ingredients>
      <ingredient quantity="25" unit="cl" food="hot water">25 cl boiling water</ingredient>
      <ingredient quantity="3" unit="cl" food="lemon juice">3 cl lemon juice</ingredient>
      <ingredient quantity="1" unit="tbsp" food="honey">1 tbsp honey</ingredient>
      <ingredient quantity="4" unit="slice" food="ginger">4 slices of ginger</ingredient>
    </ingredients>
    <preparation>
      <step>Steep the ginger in the boiling water in a mug for 5 minutes.</step>
      <step>Stir in the lemon juice and honey.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="4">
    <title>Horchata</title>
    <ingredients>
      <ingredient quantity="100" unit="g" food="white rice">100 g white rice</ingredient>
      <ingredient quantity="75" unit="cl" food="water">75 cl water</ingredient>
      <ingredient quantity="25" unit="cl" food="milk">25 cl milk</ingredient>
      <ingredient quantity="60" unit="g" food="sugar">60 g sugar</ingredient>
      <ingredient quantity="1" unit="" food="cinnamon stick">1 cinnamon stick</ingredient>
      <ingredient quantity="16" unit="" food="ice cube">16 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Soak the white rice and cinnamon stick in the water overnight in the fridge.</step>
      <step>Blend until very fine and strain through a cloth.</step>
      <step>Stir in the milk and sugar, and serve over the ice in four glasses.</step>
    </preparation>
  </recipe>
  <recipe kind="drink" servings="1">
    <title>Tropical Fruit Punch</title>
    <ingredients>
      <ingredient quantity="8" unit="cl" food="pineapple juice">8 cl pineapple juice</ingredient>
      <ingredient quantity="6" unit="cl" food="mango juice">6 cl mango juice</ingredient>
      <ingredient quantity="4" unit="cl" food="passion fruit juice">4 cl passion fruit juice</ingredient>
      <ingredient quantity="1" unit="cl" food="lime juice">1 cl lime juice</ingredient>
      <ingredient quantity="1" unit="cl" food="grenadine">1 cl grenadine</ingredient>
      <ingredient quantity="8" unit="" food="ice cube">8 ice cubes</ingredient>
    </ingredients>
    <preparation>
      <step>Shake the pineapple juice, mango juice, passion fruit juice, lime juice and grenadine with half the ice.</step>
      <step>Strain into a tall glass over the rest of the ice.</step>
    </preparation>
  </recipe>
</recipes>
