# Two bots on MySQL. Fill in .env, and add a MYSQL_PASSWORD of letters and digits to it.
services:
  bot:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: mysql+pymysql://house_agent:${MYSQL_PASSWORD:?Set MYSQL_PASSWORD in .env}@mysql/house_agent
    depends_on:
      mysql:
        condition: service_healthy
    deploy:
      replicas: 2
    restart: unless-stopped
    stop_grace_period: 2m

  mysql:
    image: mysql:8.4
    environment:
      MYSQL_DATABASE: house_agent
      MYSQL_USER: house_agent
      MYSQL_PASSWORD: ${MYSQL_PASSWORD}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    healthcheck:
      # Over TCP, which the server opens only once it has set itself up.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1]
      interval: 5s
      retries: 30
    volumes:
      - mysql:/var/lib/mysql
    restart: unless-stopped

volumes:
  mysql:
