@rem Lets npm scripts start with "exec", which on other systems is what hands signals to Troupe.
@%*
