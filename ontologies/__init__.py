"""Foods: their names, their hierarchy, what they are made from and the diets they fit."""

from ontologies.diets import DIETS, Diet, find_diet
from ontologies.disputes import Claim, Disputes
from ontologies.errors import OntologyError, UnknownFoodError
from ontologies.loading import Given, load_ontology
from ontologies.mentions import Mention
from ontologies.ontology import Ontology
from ontologies.properties import Properties

__all__ = [
    "DIETS",
    "Claim",
    "Diet",
    "Disputes",
    "Given",
    "Mention",
    "Ontology",
    "OntologyError",
    "Properties",
    "UnknownFoodError",
    "find_diet",
    "load_ontology",
]
