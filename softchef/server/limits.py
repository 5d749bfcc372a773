"""How much the server takes. docs/server.md states each of these."""

BODY_BYTES = 2**20
#: With the token. Saved web pages and exported cookbooks are large, and Base64 adds a third.
UPLOAD_BYTES = 32 * 2**20
BODY_SECONDS = 30
ADDRESS_BYTES = 32 * 2**10
CONNECTIONS = 1000

NAME_LENGTH = 200
LIST_LENGTH = 5000
HISTORY_LENGTH = 200
ANSWERS = 10
POSTED_QUERIES = 50
SUBSTITUTED_FOODS = 50
SUGGESTIONS = 100
LISTED_RECIPES = 1000
PROBLEMS = 20

#: Requests that may be waiting or running at once.
QUICK_QUEUE = 256
NEURAL_QUEUE = 8
ANSWER_SECONDS = 120
