"""Foods: their names, their hierarchy, what they are made from and the diets they fit."""

from ontologies.diets import DIETS, find_diet
from ontologies.disputes import Claim, Disputes
from ontologies.errors import OntologyError, UnknownFoodError
from ontologies.loading import load_ontology
from ontologies.mentions import Mention
from ontologies.ontology import Ontology
from ontologies.properties import Properties

__all__ = [
    "DIETS",
    "Claim",
    "Disputes",
    "Mention",
    "Ontology",
    "OntologyError",
    "Properties",
    "UnknownFoodError",
    "find_diet",
    "load_ontology",
]
