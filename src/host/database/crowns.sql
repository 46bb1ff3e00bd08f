-- From format 2 of the store to format 3.

-- Without them, a win goes by whether it was rated.
ALTER TABLE results ADD crowns INTEGER;
